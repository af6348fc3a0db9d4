import { eventually, sharedStack } from '@karma-rpa/testkit';
import { expectToRunJobs } from './handshakes.ts';
import { SHORT_LEASES } from './stacks.ts';

const shared = sharedStack(SHORT_LEASES);

describe.each(['websocket', 'polling'])('manifests on %s', (transport) => {
  let machine;
  beforeEach(
    async () => void (machine = await shared.workspace.machine({ socket: { transports: [transport] } })),
  );

  const publish = (capabilities) => machine.socket.emitWithAck('rpa:manifest', { capabilities });
  const show = () => shared.workspace.api().call('GET', `/clients/${machine.clientId}`);
  const stored = async () => (await show()).data.capabilities;
  const names = async () => (await stored()).map(({ name }) => name);
  /** For text that the stock encoder would not write. */
  const sendRaw = (packet) => machine.socket.io.engine.write(packet);

  test('a manifest replaces the last one whole, and the ack counts it', async () => {
    const capability = { name: 'submit', description: 'Submits an order', inputSchema: { type: 'object' } };

    expect(await publish([capability, { name: 'bare' }, { name: 'submit' }])).toEqual({
      success: true,
      count: 2,
    });
    expect(await stored()).toMatchObject([capability, { name: 'bare', description: '', inputSchema: null }]);

    expect(await publish([])).toEqual({ success: true, count: 0 });
    expect((await show()).data).toMatchObject({ capabilityCount: 0, capabilities: [] });
  });

  test('the caps apply silently, by code point', async () => {
    const atTheCut = (length) => `${'a'.repeat(length - 1)}🧾`;
    const ack = await publish([
      { name: `${atTheCut(200)}cut`, description: `${atTheCut(2000)}cut` },
      { name: '🧾'.repeat(201), description: '🧾'.repeat(2001) },
      ...Array.from({ length: 600 }, (_, index) => ({ name: `n${index}` })),
    ]);

    expect(ack).toEqual({ success: true, count: 500 });
    const [first, second, ...rest] = await stored();
    expect(first).toMatchObject({ name: atTheCut(200), description: atTheCut(2000) });
    expect(second).toMatchObject({ name: '🧾'.repeat(200), description: '🧾'.repeat(2000) });
    expect(rest.at(-1).name).toBe('n497');
  });

  test('NUL and lone surrogates are cleaned from text, and kept in a schema', async () => {
    const inputSchema = { const: 'a\0\ud800' };

    await publish([{ name: 'a\0b\ud83e', description: '\udc00\0', inputSchema }]);

    expect(await stored()).toMatchObject([
      { name: 'a\ufffdb\ufffd', description: '\ufffd\ufffd', inputSchema },
    ]);
  });

  test('a schema keeps its digits, and one that cannot be kept does not cost the capability', async () => {
    const schemas = {
      exact: '{"maximum":1234567890123456789}',
      deep: '['.repeat(10_000) + ']'.repeat(10_000),
      large: `"${'x'.repeat(1024 * 1024)}"`,
      nan: '{"default":NaN}',
    };
    const entries = Object.entries(schemas).map(
      ([name, schema]) => `{"name":"${name}","inputSchema":${schema}}`,
    );

    sendRaw(`2["rpa:manifest",{"capabilities":[${entries}]}]`);

    await eventually(async () => expect(await names()).toEqual(Object.keys(schemas)));
    expect((await show()).text).toContain(schemas.exact);
    expect((await stored()).slice(1)).toMatchObject(
      ['nested deeper', 'over the limit', 'not valid JSON'].map((problem) => ({
        inputSchema: null,
        schemaProblem: expect.stringContaining(problem),
      })),
    );
    expect(await publish([{ name: 'large', inputSchema: schemas.large }])).toMatchObject({
      success: true,
      warning: expect.stringContaining('large: '),
    });
  });

  test('a malformed or oversized manifest is refused with a reason, and the last one stays', async () => {
    const entries = [null, 'echo', {}, { name: 7 }, { name: '' }, { name: 'a', description: 7 }];
    entries.push({ name: 'a', revision: 7 }, { name: 'a', revision: 'x'.repeat(201) });
    const malformed = [null, 7, 'x', [], {}, { capabilities: {} }, Buffer.from('x')];
    for (const manifest of [
      ...malformed,
      ...entries.map((entry) => ({ capabilities: [{ name: 'ok' }, entry] })),
    ]) {
      machine.socket.emit('rpa:manifest', manifest);
      expect(await machine.socket.emitWithAck('rpa:manifest', manifest)).toEqual({
        success: false,
        reason: 'invalid_request',
        error: expect.stringContaining('capabilities'),
      });
    }
    const oversized = await publish([{ name: 'big', description: 'x'.repeat(8 * 1024 * 1024) }]);

    expect(oversized).toMatchObject({ success: false, reason: 'too_large' });
    await expectToRunJobs(shared.workspace, machine.clientId);
  });

  test('events need no ack callback and no payload, and unknown ones do no harm', async () => {
    for (const event of ['rpa:manifest', 'rpa:heartbeat', 'rpa:job:result', 'rpa:other', 'message']) {
      machine.socket.emit(event);
    }
    for (const packet of ['2["disconnect"]', '2["error",{}]', '2[]', '2[7]']) sendRaw(packet);

    expect(await machine.socket.emitWithAck('rpa:other')).toMatchObject({ reason: 'unknown_event' });
    await expectToRunJobs(shared.workspace, machine.clientId);
  });

  test('of many manifests in a row the last one stays, and each is acked', async () => {
    const acks = await Promise.all(
      Array.from({ length: 30 }, (_, index) => publish([{ name: `v${index}` }])),
    );

    expect(acks).toEqual(Array(30).fill({ success: true, count: 1 }));
    expect(await names()).toEqual(['v29']);
  });

  test('an event that spells out the default namespace is understood', async () => {
    sendRaw('2/,["rpa:manifest",{"capabilities":[{"name":"spelt"}]}]');
    await eventually(async () => expect(await names()).toEqual(['spelt']));
  });
});
