import { once } from 'node:events';
import { PassThrough, Readable } from 'node:stream';
import { eventually, sharedStack } from '@karma-rpa/testkit';
import { Machine } from 'karma-rpa-client';
import { readLog, runningJob } from './machine-calls.ts';
import { REPORTS_STACK } from './stacks.ts';

const KiB = 1024;
const DEFAULT_QUOTA = 10 * KiB ** 3;
const REFUSED = { status: 409, reason: 'file_quota_exceeded' };

const shared = sharedStack(REPORTS_STACK);

describe('the quota for files', () => {
  /** Stands in for the gigabytes that a workspace would have to store first. */
  const leaveRoom = (bytes) =>
    shared.stack.sql('INSERT INTO dispatch.file_use VALUES ($1, $2)', [
      shared.workspace.id,
      DEFAULT_QUOTA - bytes,
    ]);
  async function room() {
    const use = 'SELECT bytes FROM dispatch.file_use WHERE workspace_id = $1';
    return DEFAULT_QUOTA - (await shared.stack.sql(use, [shared.workspace.id]))[0].bytes;
  }
  const filesOf = (jobId) => shared.workspace.api().ok('GET', `/jobs/${jobId}/files`);

  test('of files that come at once, exactly those that fit are stored, and no other workspace is touched', async () => {
    await leaveRoom(2000 * KiB);
    const jobs = [await runningJob(shared.workspace), await runningJob(shared.workspace)];
    const content = Buffer.alloc(400 * KiB);

    const answers = await Promise.all(
      Array.from({ length: 12 }, (_, at) => jobs[at % 2].attach(`${at}`, content)),
    );

    expect(answers.filter(({ data }) => !data)).toMatchObject(Array(7).fill(REFUSED));
    expect(await room()).toBe(0);
    const stored = answers.findIndex(({ data }) => data);
    expect((await jobs[stored % 2].attach(`${stored}`, content)).data).toEqual(answers[stored].data);
    expect(await jobs[0].attach('one more byte', 'x')).toMatchObject(REFUSED);
    const elsewhere = await runningJob(await shared.stack.workspace());
    expect((await elsewhere.attach('a', content)).data).toMatchObject({ bytes: content.length });
  });

  test('an unfinished upload takes room, and refusing, abandoning and pruning give it back', async () => {
    await leaveRoom(600 * KiB);
    const { machine, jobId, attach } = await runningJob(shared.workspace);
    expect(await attach('unsized', Readable.from([Buffer.alloc(601 * KiB)]))).toMatchObject(REFUSED);
    expect(await room()).toBe(600 * KiB);

    const body = new PassThrough();
    const broken = attach('broken', body).catch(() => undefined);
    body.write(Buffer.alloc(300 * KiB));
    await eventually(async () => expect(await room()).toBeLessThan(600 * KiB));
    expect(await attach('late', Buffer.alloc(600 * KiB))).toMatchObject(REFUSED);
    body.destroy(new Error('The link is gone'));
    await broken;
    await eventually(async () => expect(await room()).toBe(600 * KiB));

    await attach('late', Buffer.alloc(600 * KiB));
    expect(await filesOf(jobId)).toMatchObject({ items: [{ name: 'late' }], refused: ['unsized'] });
    await machine.finish(jobId);
    await shared.stack.sql(`UPDATE dispatch.jobs SET ended_at = now() - interval '1 year' WHERE id = $1`, [
      jobId,
    ]);
    await eventually(async () => expect(await room()).toBe(600 * KiB));
  });

  test("a refused file shows on its job, and our client's result is still stored", async () => {
    await leaveRoom(KiB);
    const identity = { url: shared.stack.url, ...(await shared.workspace.enrol()) };
    function run(_input, { attach }) {
      attach('large.pdf', Buffer.alloc(20 * KiB * KiB));
      attach('small.txt', 'PO-7');
      return 'done';
    }
    const machine = new Machine({ identity, capabilities: [{ name: 'work', run }] });
    machine.start();
    try {
      await once(machine, 'online');
      const [api, { clientId }] = [shared.workspace.api(), identity];
      const { jobId, output } = await api.ok('POST', '/jobs', {
        clientId,
        capability: 'work',
        maxWaitSeconds: 60,
      });

      expect(output).toBe('done');
      expect(await filesOf(jobId)).toMatchObject({ items: [{ name: 'small.txt' }], refused: ['large.pdf'] });
      expect((await readLog(api, jobId)).texts).toEqual([
        expect.stringMatching(/"large.pdf" was not stored.*quota/),
      ]);
    } finally {
      await machine.stop();
    }
  });
});
