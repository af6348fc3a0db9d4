import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Karma } from '@karma-rpa/sdk';
import { eventually, sharedStack } from '@karma-rpa/testkit';
import { Machine } from 'karma-rpa-client';
import { TerminalUser } from '../callers/terminal-user.ts';
import { useDesks } from '../client/desk.ts';
import { Relay } from '../client/relay.ts';
import { uploadInputs } from './caller-calls.ts';
import { REPORTS_STACK } from './stacks.ts';

const hashOf = (content) => createHash('sha256').update(content).digest('hex');
const SUMS = {
  capabilities: {
    work: { command: ['sh', '-c', 'find "$KARMA_INPUT_DIR" -type f -execdir sha256sum {} + | sort -k2'] },
  },
};

const shared = sharedStack(REPORTS_STACK);

describe('files, from a caller to our client', () => {
  const newDesk = useDesks();
  let api, desk, relay, machine, runs;
  beforeEach(async () => {
    [api, desk, runs] = [shared.workspace.api(), newDesk(), []];
    relay = shared.stack.own(await Relay.to(shared.stack.url));
  });
  afterEach(() => machine?.stop());

  const scratch = () => readdirSync(join(desk.stateDir, 'scratch'));
  const start = (clientId, more) => api.ok('POST', '/jobs', { clientId, capability: 'work', ...more });
  const ended = (jobId) => api.ok('GET', `/jobs/${jobId}?waitSeconds=60`);
  const downloadBegins = () => eventually(() => expect(relay.requests.join()).toContain('/files/'));
  async function serve(uploadRetryMs) {
    const identity = { url: relay.url, ...(await shared.workspace.enrol()) };
    function run(_input, { inputFiles }) {
      runs.push(inputFiles);
      return inputFiles.map(({ name, path }) => [name, hashOf(readFileSync(path))]);
    }
    const { stateDir } = desk;
    machine = new Machine({
      identity,
      capabilities: [{ name: 'work', run }],
      stateDir,
      timings: { uploadRetryMs },
    });
    machine.start();
    await once(machine, 'online');
    return identity.clientId;
  }

  test('the command sends files, which a script finds in its folder, as it does when it is tried', async () => {
    const clientId = await desk.adopt(shared.workspace, shared.stack.url);
    desk.write('karma-rpa.yaml', SUMS);
    const content = randomBytes(700_000);
    const flags = ['--file', desk.write('Büro 1.pdf', content), '--file', desk.write('empty', '')];
    const user = new TerminalUser(shared);
    const run = (...args) => user.karma(['jobs', 'run', clientId, 'work', '--json', ...args]);
    await desk.online();

    const [sent, tried, missing] = await Promise.all([
      run(...flags),
      desk.cli(['try', 'work', ...flags]),
      run('--file', 'missing.pdf'),
    ]);

    const output = `${hashOf(content)}  ./Büro 1.pdf\n${hashOf('')}  ./empty`;
    expect([JSON.parse(sent.stdout), JSON.parse(tried.stdout)]).toMatchObject([{ output }, { output }]);
    expect(missing).toMatchObject({ code: 2, stdout: expect.stringContaining('missing.pdf') });
    expect(scratch()).toEqual([]);
  });

  test('the SDK sends them to a handler, once under one key', async () => {
    const clientId = await serve();
    const address = shared.stack.env.KARMA_DISPATCH_ADDRESS;
    const karma = shared.stack.own(new Karma({ address, apiKey: shared.workspace.apiKey }));
    const content = randomBytes(700_000);
    const terms = await karma.upload({ name: 'terms.txt', content: 'Net 30' });
    const files = [terms, { path: desk.write('scan.pdf', content) }];
    const request = { clientId, capability: 'work', files, idempotencyKey: 'PO-1' };

    const [first, second] = [await karma.run(request), await karma.run(request)];

    expect(first.output).toEqual([
      ['scan.pdf', hashOf(content)],
      ['terms.txt', hashOf('Net 30')],
    ]);
    expect([second, first.inputFiles[1]]).toEqual([first, terms]);
    expect(runs.map(([{ path }]) => existsSync(path))).toEqual([false]);
    await expect(
      karma.run({ clientId, capability: 'work', files: [{ name: 'a:b', content }] }),
    ).rejects.toMatchObject({
      reason: 'invalid_request',
      mayHaveRun: false,
    });
  });

  test('a file that is not whole starts nothing, and a job that can wait gets another attempt', async () => {
    const clientId = await serve();
    const fileIds = await uploadInputs(api, { 'a.pdf': 'right' });
    const store = (text) =>
      shared.stack.sql('UPDATE dispatch.file_chunks SET data = $2 WHERE file_id = $1', [
        fileIds[0],
        Buffer.from(text),
      ]);
    await store('wrong');

    const failed = await start(clientId, { fileIds, maxWaitSeconds: 60 });
    expect(failed).toMatchObject({
      mayHaveRun: false,
      error: expect.stringContaining('"a.pdf" could not be fetched'),
    });
    const { jobId } = await start(clientId, { fileIds, queueSeconds: 600 });
    await eventually(async () => expect((await api.ok('GET', `/jobs/${jobId}`)).attempt).toBeGreaterThan(1));
    expect([runs, scratch()]).toEqual([[], []]);
    await store('right');

    expect(await ended(jobId)).toMatchObject({ success: true, output: [['a.pdf', hashOf('right')]] });
  });

  test('a job that is cancelled during its download never starts', async () => {
    const clientId = await serve(60_000);
    const fileIds = await uploadInputs(api, { 'a.pdf': 'A' });
    relay.status = 503;
    const { jobId } = await start(clientId, { fileIds });
    await downloadBegins();

    await api.ok('POST', `/jobs/${jobId}/cancel`);

    expect(await ended(jobId)).toMatchObject({ status: 'cancelled', mayHaveRun: false });
    expect([runs, scratch()]).toEqual([[], []]);
  });

  test('a crash during the download changes nothing, and leaves no file', async () => {
    const clientId = await desk.adopt(shared.workspace, relay.url);
    desk.write('karma-rpa.yaml', SUMS);
    const client = await desk.online();
    const fileIds = await uploadInputs(api, { 'a.pdf': 'A' });
    relay.status = 503;
    const { jobId } = await start(clientId, { fileIds });
    await downloadBegins();

    await client.kill();
    relay.status = undefined;
    await desk.online();

    expect(await ended(jobId)).toMatchObject({ safeToRetry: true, needsLook: false });
    expect(existsSync(join(desk.stateDir, 'scratch'))).toBe(false);
    expect(await start(clientId, { maxWaitSeconds: 60 })).toMatchObject({ success: true, inputFiles: [] });
  });
});
