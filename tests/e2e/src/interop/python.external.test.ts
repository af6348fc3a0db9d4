import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { eventually, sharedStack, SYSTEM_PYTHON } from '@karma-rpa/testkit';

const PROGRAM = fileURLToPath(new URL('spec_client.py', import.meta.url));
const shared = sharedStack();

describe.each(['websocket', 'polling'])('python3-socketio on %s', (transport) => {
  let machine;
  beforeEach(async () => {
    const { stack, workspace } = shared;
    const { id, registrationToken } = await workspace.register();
    const child = spawn(SYSTEM_PYTHON, [PROGRAM, stack.url, id, registrationToken, transport], {
      stdio: ['ignore', 'pipe', 'inherit'],
      env: { no_proxy: '*' },
    });
    stack.own({ close: () => child.kill('SIGKILL') });
    const lines = createInterface(child.stdout);
    const [line] = await Promise.race([once(lines, 'line'), once(lines, 'close')]);
    if (!line) throw new Error('The Python client ended. Has scripts/install-test-tools.sh been run?');
    machine = { clientId: id, child, ...JSON.parse(line) };
  });
  const run = (capability, inputJson) =>
    shared.workspace
      .caller()
      .runJob({ clientId: machine.clientId, capability, inputJson, maxWaitSeconds: 30 });

  test('enrols and completes a job, with a 19-digit number intact', async () => {
    expect(machine.acks).toEqual([{ success: true, count: 2 }, { success: true }]);

    const job = await run('echo', '{"account":1234567890123456789,"name":"Zoë 🧾"}');

    expect(job.success).toBe(true);
    expect(job.outputJson).toContain('"account":1234567890123456789');
    expect(JSON.parse(job.outputJson).name).toBe('Zoë 🧾');
  });

  test('a NaN in its output fails the job with a reason, and the connection lives on', async () => {
    expect(await run('ratio')).toMatchObject({
      success: false,
      reason: 'result_invalid',
      error: expect.stringContaining('not valid JSON'),
      mayHaveRun: true,
    });
    expect(await run('echo', '1')).toMatchObject({ success: true, outputJson: '1' });
  });

  test('takes a burst of offers larger than the 16 packets that it reads from one poll', async () => {
    await shared.workspace.api().ok('PATCH', `/clients/${machine.clientId}`, { maxConcurrentJobs: 60 });
    const inputs = Array.from({ length: 60 }, (_, index) => String(index));

    const jobs = await Promise.all(inputs.map((input) => run('echo', input)));

    expect(jobs.map(({ outputJson }) => outputJson)).toEqual(inputs);
  });

  test('answers the probe, so a duplicate of it is caught', async () => {
    const duplicate = shared.workspace.connect({
      clientId: machine.clientId,
      credential: machine.credential,
    });

    await expect(duplicate.online).rejects.toMatchObject({ data: { reason: 'duplicate_connection' } });
    await eventually(() => expect(machine.child.exitCode).toBe(0));
  });
});
