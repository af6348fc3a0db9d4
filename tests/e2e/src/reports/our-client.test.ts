import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, sharedStack } from '@karma-rpa/testkit';
import { Machine } from 'karma-rpa-client';
import { useDesks } from '../client/desk.ts';
import { Relay } from '../client/relay.ts';
import { fetchFile, readLog } from './machine-calls.ts';
import { REPORTS_STACK } from './stacks.ts';

const script = (text) => ({ capabilities: { work: { command: ['sh', '-c', text] } } });

const shared = sharedStack(REPORTS_STACK);

describe('our client', () => {
  const newDesk = useDesks();
  let api, relay, machine;
  beforeEach(async () => {
    api = shared.workspace.api();
    relay = shared.stack.own(await Relay.to(shared.stack.url));
  });
  afterEach(() => machine?.stop());

  const start = (clientId, more) => api.ok('POST', '/jobs', { clientId, capability: 'work', ...more });
  const filesOf = async (jobId) => (await api.ok('GET', `/jobs/${jobId}/files`)).items;
  async function serve(run, limits) {
    const identity = { url: relay.url, ...(await shared.workspace.enrol(limits)) };
    machine = new Machine({
      identity,
      capabilities: [{ name: 'work', run }],
      stateDir: newDesk().stateDir,
      timings: { uploadRetryMs: 2 },
    });
    machine.start();
    await once(machine, 'online');
    return identity.clientId;
  }

  test('a script reports and attaches with no library, and what cannot be stored is noted in its log', async () => {
    const desk = newDesk();
    const clientId = await desk.adopt(shared.workspace, shared.stack.url);
    desk.write(
      'karma-rpa.yaml',
      script(`echo '::progress 50 Halfway' >&2; seq 300000 >&2; cd "$KARMA_FILES_DIR"
        echo PO-7 > 'Büro.txt'; : > empty; mkdir folder; ln -s Büro.txt link; truncate -s 26M huge; echo done`),
    );
    await desk.online();

    const { jobId, output } = await start(clientId, { maxWaitSeconds: 60 });

    expect(output).toBe('done');
    const files = await filesOf(jobId);
    expect(files.map(({ name }) => name)).toEqual(['Büro.txt', 'empty']);
    expect(await (await fetchFile(api, jobId, files[0].fileId)).text()).toBe('PO-7\n');
    const { lines, progress } = await readLog(api, jobId);
    expect(progress).toMatchObject({ percent: 50, message: 'Halfway' });
    expect(lines.slice(-4)).toMatchObject([
      { number: 300_000, text: '300000' },
      ...['folder', 'huge', 'link'].map((name) => ({
        text: expect.stringContaining(`"${name}" was not stored`),
      })),
    ]);
    await eventually(() => expect(readdirSync(join(desk.stateDir, 'files'))).toEqual([]));
  });

  test('files wait with their result through an outage and a crash', async () => {
    const desk = newDesk();
    const clientId = await desk.adopt(shared.workspace, relay.url);
    desk.write(
      'karma-rpa.yaml',
      script('until [ -e go ]; do sleep 0.05; done; echo PO-7 > "$KARMA_FILES_DIR/a"'),
    );
    const client = await desk.online();
    const { jobId } = await start(clientId);
    Object.assign(relay, { status: 502 }).cut();
    desk.write('go', '');
    await client.prints('succeeded');
    await client.kill();

    relay.status = undefined;
    await desk.online();

    expect(await shared.workspace.caller().waitJob(jobId)).toMatchObject({ success: true });
    expect(await filesOf(jobId)).toMatchObject([{ name: 'a', bytes: 5 }]);
  });

  test.each([
    [413, /proxy .* refuses a request of this size/],
    [403, /answered HTTP 403/],
  ])('a proxy that answers uploads with %i costs the file, and not the result', async (status, why) => {
    const clientId = await serve((_, { attach }) => (attach('../a.txt', 'x'), 'done'));
    relay.status = status;

    const { jobId, output } = await start(clientId, { maxWaitSeconds: 60 });

    expect(output).toBe('done');
    expect((await readLog(api, jobId)).texts).toEqual([expect.stringMatching(why)]);
  });

  test('uploads that fail while the whole link is dead are not given up', async () => {
    let finish;
    const clientId = await serve(async (_, { attach }) =>
      attach('a', await new Promise((go) => (finish = go))),
    );
    const { jobId } = await start(clientId);
    await eventually(() => expect(finish).toBeDefined());
    Object.assign(relay, { status: 502, swallowing: true, requests: [] });
    finish('x');
    await eventually(() => expect(relay.requests).toHaveLength(1));
    // Time for every try that it would have, if it did not wait to hear from the server.
    await sleep(500);
    expect(relay.requests).toHaveLength(1);

    Object.assign(relay, { status: undefined, swallowing: false }).cut();
    await shared.workspace.caller().waitJob(jobId);
    expect(await filesOf(jobId)).toMatchObject([{ name: 'a' }]);
  });

  test('many chatty handlers neither flood the gateway nor lose their last lines', async () => {
    const clientId = await serve(
      async (_, { log, setProgress }) => {
        for (let round = 0; round < 50; round++, await sleep(10)) {
          for (let line = 0; line < 40; line++) log('\u0001'.repeat(500));
          setProgress({ percent: round });
        }
        log('the end\n');
      },
      { maxConcurrentJobs: 20 },
    );
    const offline = [];
    machine.on('offline', (why) => offline.push(why));

    const jobs = await Promise.all(Array.from({ length: 20 }, () => start(clientId, { maxWaitSeconds: 60 })));

    for (const { jobId, success } of jobs) {
      expect(success).toBe(true);
      await eventually(async () =>
        expect((await readLog(api, jobId)).lines.at(-1)).toMatchObject({ number: 2001, text: 'the end' }),
      );
    }
    expect(offline).toEqual([]);
  });

  test('try shows the progress, the log and the files', async () => {
    const desk = newDesk();
    desk.write(
      'karma-rpa.yaml',
      script(`printf '::progress 5 Go\\nhi\\a\\n' >&2; echo x > "$KARMA_FILES_DIR/a"`),
    );

    const { stdout, stderr } = await desk.cli(['try', 'work']);

    expect(stderr).toBe('[5%] Go\nhi\uFFFD\n');
    const [{ name, path }] = JSON.parse(stdout).files;
    expect([name, readFileSync(path, 'utf8')]).toEqual(['a', 'x\n']);
    rmSync(dirname(path), { recursive: true });
  });
});
