import { eventually, sharedStack } from '@karma-rpa/testkit';
import { applied, FAILED, job, jobBecomes, reconnect, SUCCEEDED, times } from './scene.ts';
import { ONE_OF_EACH } from './stacks.ts';

const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
/** Sends a result as written, which the stock client's JSON.stringify could not. */
const sendRaw = ({ socket }, jobId, members) =>
  socket.io.engine.write(`2["rpa:job:result",{"jobId":"${jobId}",${members}}]`);

const shared = sharedStack(ONE_OF_EACH);

describe('payloads', () => {
  async function running(options) {
    const machine = await shared.workspace.machine(options);
    const caller = shared.workspace.caller();
    const { jobId } = await caller.dispatchJob(job(machine, 'hold'));
    return { machine, jobId, read: () => caller.getJob(jobId) };
  }

  describe.each(['websocket', 'polling'])('on %s', (transport) => {
    const socket = { transports: [transport] };

    test.each([0.9, 1.1, 4.1])('an output of %d MB is stored', async (megabytes) => {
      const { machine, jobId, read } = await running({ socket });
      const output = 'é'.repeat(Math.round(megabytes * 500_000));

      expect(await machine.finish(jobId, { output })).toEqual({ success: true });

      const { status, outputJson } = await read();
      expect([status, outputJson === `"${output}"`]).toEqual([SUCCEEDED, true]);
    });

    test('an output of 5 MB fails its job, keeps the verdict and frees the slot', async () => {
      const { machine, jobId, read } = await running({ socket });

      const ack = await machine.finish(jobId, { output: `PO-1 ${'x'.repeat(5_000_000)}` });

      expect(ack).toMatchObject({ success: false, reason: 'result_too_large' });
      const ended = await read();
      expect(ended).toMatchObject({ status: FAILED, reason: 'result_too_large', holdsSlot: false });
      expect(JSON.parse(ended.outputJson)).toEqual({
        machineSuccess: true,
        beginning: expect.stringMatching(/^"PO-1 x/),
      });
    });

    test('an output of 20 MB fails its job alone, also on a later connection', async () => {
      const { workspace } = shared;
      const earlier = await workspace.machine({ limits: { maxConcurrentJobs: 3 } });
      const jobs = await times(3, () => workspace.caller().dispatchJob(job(earlier, 'hold')));
      const [huge, behind, open] = jobs.map(({ jobId }) => jobId);
      const machine = await reconnect(workspace, earlier, { socket });

      const result = { output: ['PO-1', 'é'.repeat(10_000_000)], jobId: huge, success: true };
      const acks = [
        machine.socket.emitWithAck('rpa:job:result', result),
        machine.finish(behind, { output: 2 }),
      ];

      expect(await Promise.all(acks)).toMatchObject([{ reason: 'result_too_large' }, { success: true }]);
      const ended = await workspace.caller().getJob(huge);
      expect(ended).toMatchObject({ status: FAILED, reason: 'result_too_large', holdsSlot: false });
      expect(ended.error).toContain('20000011 bytes');
      expect(JSON.parse(ended.outputJson)).toEqual({
        machineSuccess: true,
        beginning: expect.stringMatching(/^\["PO-1","é/),
      });
      expect(await machine.finish(open)).toEqual({ success: true });
      expect(await workspace.caller().getJob(open)).toMatchObject({ status: SUCCEEDED });
    });

    test('an output that is not UTF-8 fails its job, and its bytes are kept', async () => {
      const { machine, jobId } = await running({ socket });
      const packet = Buffer.from(
        `42["rpa:job:result",{"output":"M\x81ller","jobId":"${jobId}","success":true}]`,
        'latin1',
      );
      const { id, transport: line } = machine.socket.io.engine;
      const url = `${shared.workspace.stack.url}/rpa/socket.io/?EIO=4&transport=polling&sid=${id}`;

      if (line.ws) line.ws.send(packet, { binary: false });
      else await fetch(url, { method: 'POST', body: packet });

      const ended = await jobBecomes(shared.workspace.caller(), jobId, {
        reason: 'result_invalid',
        holdsSlot: false,
      });
      const { machineSuccess, base64 } = JSON.parse(ended.outputJson);
      expect([machineSuccess, Buffer.from(base64, 'base64').toString('latin1')]).toEqual([
        true,
        '"M\x81ller"',
      ]);
    });

    test('a result followed at once by a disconnect is stored', async () => {
      const { machine, jobId } = await running({ socket });

      machine.socket.emit('rpa:job:result', { jobId, success: true, output: 'last words' });
      machine.close();

      await jobBecomes(shared.workspace.caller(), jobId, { success: true, outputJson: '"last words"' });
    });

    test.each(['gRPC', 'REST'])('19-digit numbers pass digit for digit through %s', async (door) => {
      const { workspace } = shared;
      const [input, output] = ['{"z":1234567890123456789,"a":1.10}', '{"z":9876543210987654321,"a":1e400}'];
      const machine = await workspace.machine({ socket });
      const packets = [];
      machine.socket.io.engine.on('data', (text) => packets.push(text));
      const body = `{"clientId":"${machine.clientId}","capability":"hold","maxWaitSeconds":600,"input":${input}}`;
      const rest = async () => (await workspace.api().call('POST', '/jobs', body)).text;
      const grpc = async () =>
        (await workspace.caller().runJob(job(machine, 'hold', { inputJson: input }))).outputJson;

      const answer = door === 'REST' ? rest() : grpc();
      sendRaw(machine, (await machine.offer()).jobId, `"success":true,"output":${output}`);

      expect(await answer).toContain(output);
      expect(packets.join()).toContain(`"input":${input}`);
    });
  });

  test('NUL and lone surrogates pass through an input and an output', async () => {
    const machine = await shared.workspace.machine();
    const input = { 'k\0': 'a\0b\ud800c😀\\' };

    const ended = await shared.workspace
      .api()
      .ok('POST', '/jobs', job(machine, 'echo', { input, maxWaitSeconds: 600 }));

    expect([machine.offers[0].input, ended.output]).toEqual([input, input]);
  });

  test('an error is cleaned, and cut between characters', async () => {
    const { machine, jobId, read } = await running();

    await machine.finish(jobId, { success: false, error: `a\0\ud800${'😀'.repeat(20_000)}` });

    expect((await read()).error).toBe(`a\ufffd\ufffd${'😀'.repeat(9997)}`);
  });

  test.each([
    ['nested 100 deep', nested(100), ''],
    ['nested 101 deep', nested(101), 'result_invalid'],
    ['nested 100,000 deep', nested(100_000), 'result_invalid'],
    ["with Python's NaN", '{"total":NaN}', 'result_invalid'],
    ['with a bare NUL', '"a\0b"', 'result_invalid'],
  ])('an output %s settles its job', async (_, output, reason) => {
    const { machine, jobId, read } = await running();

    sendRaw(machine, jobId, `"success":true,"output":${output}`);
    await applied(machine);

    expect(await read()).toMatchObject({ reason, success: !reason, holdsSlot: false });
  });

  test('a manifest of 20 MB is refused, and the last one stays', async () => {
    const machine = await shared.workspace.machine({ socket: { transports: ['websocket'] } });

    const capabilities = [{ name: 'other', description: 'x'.repeat(20_000_000) }];

    expect(await machine.socket.emitWithAck('rpa:manifest', { capabilities })).toMatchObject({
      reason: 'too_large',
    });
    expect(await shared.workspace.caller().runJob(job(machine, 'echo'))).toMatchObject({ success: true });
  });

  test('a binary output fails its job with a reason', async () => {
    const { machine, jobId, read } = await running();

    const ack = await machine.finish(jobId, { output: { pdf: Buffer.from([0, 255]) } });

    expect(ack).toMatchObject({ success: false, reason: 'result_invalid' });
    expect(await read()).toMatchObject({ reason: 'result_invalid', holdsSlot: false });
  });

  test('an input of exactly 1 MiB arrives, and one that is not sound JSON is refused', async () => {
    const machine = await shared.workspace.machine();
    const run = (inputJson) => shared.workspace.caller().dispatchJob(job(machine, 'hold', { inputJson }));
    const largest = 'x'.repeat(1024 * 1024 - 2);

    for (const flawed of [`"${largest}x"`, nested(101), nested(100_000), '"\0"', '{"a":1}]', ' '])
      expect(await run(flawed)).toMatchObject({ reason: 'invalid_input', mayHaveRun: false });

    await run(`"${largest}"`);
    await eventually(() => expect(machine.offers.map(({ input }) => input === largest)).toEqual([true]));
  });
});
