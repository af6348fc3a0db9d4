import { status } from '@grpc/grpc-js';
import { DispatchServiceService as dispatch } from '@karma-rpa/rpc/dispatch';
import { Caller, eventually, JobStatus, sharedStack } from '@karma-rpa/testkit';
import { numbered, readLog, runningJob } from './machine-calls.ts';
import { REPORTS_STACK } from './stacks.ts';

const shared = sharedStack(REPORTS_STACK);

describe('progress and logs', () => {
  const logOf = (jobId) => readLog(shared.workspace.api(), jobId);
  function watch(jobId, cursor = 0, caller = shared.workspace.caller(1)) {
    const messages = [];
    const ended = caller.stream(dispatch.watchJob, { jobId, cursor }).forEach((each) => messages.push(each));
    ended.catch(() => undefined);
    return { messages, ended, texts: () => messages.flatMap(({ lines }) => lines.map(({ text }) => text)) };
  }

  test('a repeat is stored once, a gap is marked, and the log is read in pages', async () => {
    const { jobId, report } = await runningJob(shared.workspace);
    expect(await report({ percent: 140, message: 'Opening', lines: ['a', 'b'], offset: 0 })).toEqual({
      success: true,
    });
    await report({ lines: ['b', 'c'], offset: 1 });
    await report({ lines: ['k'], offset: 10 });
    await report({ lines: ['\0\ud800', 'x'.repeat(999) + '🙂🙂'] });

    const page = (query) => shared.workspace.api().ok('GET', `/jobs/${jobId}/progress?${query}`);
    expect(await page('limit=3')).toMatchObject({
      status: 'running',
      progress: { percent: 100, message: 'Opening' },
      lines: ['a', 'b', 'c'].map((text) => ({ text, droppedBefore: 0 })),
      cursor: 3,
      hasMore: true,
    });
    expect(await page('cursor=3')).toMatchObject({
      lines: [
        { number: 11, text: 'k', droppedBefore: 7 },
        { number: 12, text: '\uFFFD\uFFFD' },
        { text: 'x'.repeat(999) + '🙂' },
      ],
      hasMore: false,
    });
    await report({ message: 'Closing' });
    expect(await page('cursor=13')).toMatchObject({ progress: { percent: null }, lines: [], cursor: 13 });
  });

  test('only the client that was offered the job can report, and not long after its result', async () => {
    const { machine, jobId, report } = await runningJob(shared.workspace);
    const other = await shared.workspace.machine();
    const request = { clientId: machine.clientId, capability: 'hold', queueSeconds: 600 };
    const queued = await shared.workspace.api().ok('POST', '/jobs', request);
    const refused = { success: false, reason: 'job_not_found' };

    expect(await other.socket.emitWithAck('rpa:job:progress', { jobId, lines: ['x'] })).toMatchObject(
      refused,
    );
    expect(await report({ jobId: queued.jobId, lines: ['x'] })).toMatchObject(refused);
    for (const wrong of [{ lines: 'x' }, { lines: [1] }, { percent: '5' }, { offset: -1 }, { jobId: 7 }])
      expect(await report(wrong)).toMatchObject({ reason: 'invalid_request' });
    expect(await report({ message: 'x'.repeat(1_100_000) })).toMatchObject({ reason: 'too_large' });
    await machine.finish(jobId);
    await shared.stack.sql(`UPDATE dispatch.jobs SET ended_at = now() - interval '2 min' WHERE id = $1`, [
      jobId,
    ]);
    expect(await report({ lines: ['x'] })).toMatchObject(refused);

    expect(await shared.stack.sql('SELECT FROM dispatch.job_progress WHERE job_id = $1', [jobId])).toEqual(
      [],
    );
  });

  test('a log keeps its beginning and its end, and accounts for every line in between', async () => {
    const { machine, jobId, report } = await runningJob(shared.workspace);
    for (let sent = 0; sent < 6000; sent += 1000) await report({ lines: numbered(1000, sent + 1) });
    expect((await logOf(jobId)).texts).toEqual([...numbered(1000), ...numbered(4000, 2001)]);

    for (let sent = 6000; sent < 100_000; sent += 2000)
      machine.socket.emit('rpa:job:progress', { jobId, lines: numbered(2000, sent + 1) });
    await report({ lines: ['line 100001'] });

    const { lines } = await logOf(jobId);
    expect(lines.length).toBeLessThanOrEqual(5000);
    expect(lines.filter(({ number, text }) => text !== `line ${number}`)).toEqual([]);
    expect(lines.reduce((sum, { droppedBefore }) => sum + 1 + droppedBefore, 0)).toBe(100_001);
  });

  test('a watch shows each change, has the last lines before the ending, and resumes at a cursor', async () => {
    const { machine, jobId, report, attach } = await runningJob(shared.workspace);
    const { messages, ended, texts } = watch(jobId);
    await report({ percent: 10, lines: ['one'] });
    await attach('a.txt', 'a');
    await eventually(() => expect(messages.flatMap(({ files }) => files)).toMatchObject([{ name: 'a.txt' }]));
    expect(messages[0].job.status).toBe(JobStatus.JOB_STATUS_RUNNING);

    await report({ lines: ['two'] });
    machine.socket.emit('rpa:job:progress', { jobId, percent: 100, lines: ['three'] });
    await machine.finish(jobId, { output: 7 });
    await ended;

    expect(texts()).toEqual(['one', 'two', 'three']);
    expect(messages.findLast((each) => each.progress).progress.percent).toBe(100);
    expect(messages.flatMap(({ files }) => files)).toHaveLength(1);
    expect(messages.at(-1)).toMatchObject({ job: { success: true, outputJson: '7' }, cursor: 3 });
    const resumed = watch(jobId, 2);
    await resumed.ended;
    expect(resumed.texts()).toEqual(['three']);
    await expect(watch(jobId, -1).ended).rejects.toMatchObject({ code: status.INVALID_ARGUMENT });
  });

  test('a watch is for keys that may see the job, and ends when its key is revoked', async () => {
    const { jobId, report } = await runningJob(shared.workspace);
    const api = shared.workspace.api();
    const newKey = (more) => api.ok('POST', '/keys', { name: 'Watcher', permission: 'read', ...more });
    const watchWith = ({ apiKey }) =>
      watch(jobId, 0, shared.stack.own(new Caller(shared.stack.dispatchers[0].grpc, apiKey)));
    await expect(watchWith(await newKey({ capabilities: ['echo'] })).ended).rejects.toMatchObject({
      code: status.NOT_FOUND,
    });

    const key = await newKey({ capabilities: ['hold'] });
    const { messages, ended, texts } = watchWith(key);
    await eventually(() => expect(messages).not.toEqual([]));
    await api.ok('DELETE', `/keys/${key.id}`);
    await report({ lines: ['secret'] });

    await expect(ended).rejects.toMatchObject({ code: status.UNAUTHENTICATED });
    expect(texts()).toEqual([]);
  });
});
