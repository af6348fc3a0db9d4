import { sharedStack } from '@karma-rpa/testkit';
import { agentWith } from './agent.ts';
import { example, orderMachine, send, SUBMIT_ORDER, wiretap } from './examples.ts';
import { AGENTS_STACK } from './stacks.ts';

const shared = sharedStack(AGENTS_STACK);

describe('input is checked', () => {
  const run = ({ clientId }, inputJson, more = {}) =>
    shared.workspace.caller().runJob({ clientId, capability: 'submit_order', inputJson, ...more });
  const publish = (machine, inputSchema) =>
    machine.socket.emitWithAck('rpa:manifest', { capabilities: [{ name: 'submit_order', inputSchema }] });
  const show = async ({ clientId }) =>
    (await shared.workspace.api().ok('GET', `/clients/${clientId}`)).capabilities[0];

  test("the docs' bad inputs are refused in the docs' words on every path, and cost nothing", async () => {
    const machine = await orderMachine(shared.workspace, { limits: { maxJobsPerHour: 1 } });
    const agent = await agentWith(shared.stack, shared.workspace.apiKey);
    const rows = [...example('input-schemas', 'refusals').matchAll(/^\| `(\{.*?)` +\| `(.*)` +\|$/gm)];
    expect(rows).toHaveLength(5);

    for (const [, inputJson, error] of rows) {
      const request = {
        clientId: machine.clientId,
        capability: 'submit_order',
        input: JSON.parse(inputJson),
      };
      const refusal = { reason: 'invalid_input', mayHaveRun: false };
      expect(await run(machine, inputJson)).toMatchObject({ ...refusal, error, jobId: '' });
      expect(await shared.workspace.caller().dispatchJob({ ...request, inputJson })).toMatchObject({
        ...refusal,
        error,
      });
      expect(await shared.workspace.api().call('POST', '/jobs', request)).toMatchObject({
        ...refusal,
        error,
        status: 400,
      });
      expect(await agent.call('dispatch_job', request)).toMatchObject({
        ...refusal,
        untrusted: { error },
        next: { action: 'fix_request' },
      });
    }
    expect(machine.offers).toEqual([]);
    expect(await run(machine, '{"sku":"A-1","quantity":2}')).toMatchObject({ success: true });
  });

  test('good input reaches the machine as it was written, with no default filled in', async () => {
    const machine = await orderMachine(shared.workspace, { socket: { transports: ['websocket'] } });
    const received = wiretap(machine);
    const inputJson = '{ "quantity": 9007199254740993.0, "sku":"\\u0041-1" }';

    expect(await run(machine, inputJson)).toMatchObject({ success: true });
    expect(received()).toContain(inputJson);
  });

  test('a new schema applies to the next call, but a retry still gets its job', async () => {
    const machine = await orderMachine(shared.workspace);
    const input = '{"sku":"A-1","quantity":2}';
    const { jobId } = await run(machine, input, { idempotencyKey: 'po-1' });

    await publish(machine, { required: ['plant'] });

    expect(await run(machine, input, { idempotencyKey: 'po-2' })).toMatchObject({
      error: 'input.plant is required.',
    });
    expect(await run(machine, input, { idempotencyKey: 'po-1' })).toMatchObject({ jobId, success: true });
    for (const other of ['{}', '{broken']) {
      expect(await run(machine, other, { idempotencyKey: 'po-1' })).toMatchObject({
        reason: 'idempotency_conflict',
      });
    }
    expect(await run(machine, '{"plant":1}', { idempotencyKey: 'po-2' })).toMatchObject({ success: true });
  });

  test('a flawed rule refuses the input that meets it, and the other rules still apply', async () => {
    const machine = await orderMachine(shared.workspace);
    const properties = { amount: { maximum: 5000 }, fee: { maximum: '50,00' }, ref: { pattern: '(?i)^po-' } };
    await publish(machine, { $schema: 'http://json-schema.org/draft-04/schema#', properties });
    const rule = expect.stringContaining('"#/properties/fee/maximum" must be a number');

    expect(await show(machine)).toMatchObject({ schemaProblem: rule });
    expect(await run(machine, '{"fee":250000}')).toMatchObject({ reason: 'invalid_input', error: rule });
    expect(await run(machine, '{"amount":250000}')).toMatchObject({
      error: 'input.amount must be at most 5000.',
    });
    expect(machine.offers).toEqual([]);
    expect(await run(machine, '{"amount":5000,"ref":"PO-1"}')).toMatchObject({ success: true });
    await publish(machine, { required: ['sku'] });
    expect(await show(machine)).toMatchObject({ schemaProblem: null });
  });

  test('a large schema is checked, and one that cannot be kept refuses all input', async () => {
    const machine = await orderMachine(shared.workspace);
    const padded = (length) => ({
      description: 'x'.repeat(length),
      properties: { amount: { maximum: 5000 } },
    });
    await publish(machine, padded(1_000_000));
    expect(await run(machine, '{"amount":250000}')).toMatchObject({
      error: 'input.amount must be at most 5000.',
    });
    expect(await run(machine, '{"amount":1}')).toMatchObject({ success: true });

    const deep = Array.from({ length: 100 }).reduce((inner) => ({ items: inner }), {});
    for (const [schema, cause] of [
      [padded(1_100_000), 'over the limit of 1048576'],
      [deep, 'nested deeper than 100'],
    ]) {
      await publish(machine, schema);
      expect(await run(machine, '{}')).toMatchObject({
        reason: 'invalid_input',
        error: expect.stringContaining(cause),
      });
    }
    await send(
      shared.workspace.api(),
      example('input-schemas', 'switch-off', { clientId: machine.clientId }),
    );
    expect(await run(machine, '{}')).toMatchObject({ success: true });
  });

  test('an admin can switch the check off, which is audited and outlives manifests', async () => {
    const machine = await orderMachine(shared.workspace);
    const [api, { clientId }] = [shared.workspace.api(), machine];
    expect(await run(machine, '{}')).toMatchObject({ reason: 'invalid_input' });

    await send(api, example('input-schemas', 'switch-off', { clientId }));
    expect(await run(machine, '{}')).toMatchObject({ success: true });
    await machine.socket.emitWithAck('rpa:manifest', { capabilities: [] });
    await publish(machine, SUBMIT_ORDER.inputSchema);
    expect(await show(machine)).toMatchObject({ inputCheck: false });
    expect(await run(machine, '{}')).toMatchObject({ success: true });
    expect(await run(machine, '{broken')).toMatchObject({ reason: 'invalid_input' });
    expect((await api.ok('GET', `/audit?subjectId=${clientId}`)).items[0]).toMatchObject({
      action: 'input_check.set',
      details: { capability: 'submit_order', enabled: false },
    });

    await api.ok('PUT', `/clients/${clientId}/capabilities/submit_order/input-check`, { enabled: true });
    expect(await run(machine, '{}')).toMatchObject({ reason: 'invalid_input' });
  });

  test('costly checks end in a refusal, and long inputs get their true verdict', async () => {
    const machine = await orderMachine(shared.workspace);
    await publish(machine, { properties: { wide: { pattern: 'a{0,9000}b' }, long: { pattern: '^(a+)+$' } } });
    const text = 'a'.repeat(20_000);
    const inputs = [{ wide: text }, { wide: text }, { long: `${text}!` }, { long: text }];

    const jobs = await Promise.all(inputs.map((input) => run(machine, JSON.stringify(input))));

    const tooCostly = { reason: 'invalid_input', error: expect.stringContaining('too much work') };
    expect(jobs).toMatchObject([
      tooCostly,
      tooCostly,
      { error: expect.stringContaining('must match') },
      { success: true },
    ]);
    expect(machine.offers).toHaveLength(1);
  });
});
