import { sharedStack } from '@karma-rpa/testkit';
import { change, setApproval } from '../queue/scene.ts';
import { agentWith } from './agent.ts';
import { AGENTS_STACK } from './stacks.ts';

const shared = sharedStack(AGENTS_STACK);

const SUBMIT = {
  name: 'submit_order',
  description: 'Enters a purchase in the ERP',
  inputSchema: { type: 'object' },
};

describe("an agent's list of capabilities", () => {
  async function machineIn(labels, capability = SUBMIT) {
    const machine = await shared.workspace.machine({ capabilities: [capability] });
    await change(shared.workspace, machine, { labels });
    return machine;
  }
  async function lister(apiKey = shared.workspace.apiKey) {
    const { call } = await agentWith(shared.stack, apiKey);
    return async (args) => (await call('list_capabilities', args)).untrusted.capabilities;
  }

  test('has each once, with its pools and the machines that no pool reaches', async () => {
    const [paused, blocked, working, loner] = await Promise.all(
      [['erp'], ['erp', 'hidden'], ['berlin', 'erp'], []].map((labels) => machineIn(labels)),
    );
    await change(shared.workspace, paused, { paused: true });
    await setApproval(shared.workspace, blocked, SUBMIT.name, 'blocked');
    const list = await lister();

    expect(await list()).toEqual([
      {
        ...{ name: SUBMIT.name, description: SUBMIT.description, inputSchemaJson: '{"type":"object"}' },
        ...{
          inputChecked: true,
          pools: ['erp', 'berlin'],
          machines: 3,
          available: 2,
          online: true,
          paused: false,
        },
        ...{ clientId: expect.any(String), clientName: expect.any(String) },
        clients: [{ clientId: loner.clientId, clientName: expect.any(String), available: true }],
      },
    ]);
    expect(await list({ pool: 'erp' })).toMatchObject([
      { pools: ['erp'], machines: 2, available: 1, clientId: working.clientId },
    ]);
    for (const search of ['PURCHASE submit', 'order_submit', 'berlin, order'])
      expect(await list({ search })).toHaveLength(1);
    expect(await list({ search: 'order invoice' })).toEqual([]);

    const narrowed = { name: 'Agent', permission: 'write', clientIds: [paused.clientId] };
    const { apiKey } = await shared.workspace.api().ok('POST', '/keys', narrowed);
    expect(await (await lister(apiKey))()).toMatchObject([
      { pools: ['erp'], machines: 1, available: 0, paused: true, clientId: paused.clientId },
    ]);
  });

  test('keeps definitions apart, and says which of them share a pool', async () => {
    const [odd] = await Promise.all([
      machineIn(['erp'], { ...SUBMIT, description: 'A draft' }),
      machineIn(['erp']),
      machineIn(['erp']),
      machineIn(['lab'], { ...SUBMIT, inputSchema: { type: 'array' } }),
    ]);
    const list = await lister();

    const listed = (await list()).map(({ pools, machines, hasVariants, clients }) => [
      ...[pools[0], machines, hasVariants, clients?.length],
    ]);
    expect(listed.sort()).toEqual([
      ['erp', 1, true, undefined],
      ['erp', 2, true, 2],
      ['lab', 1, undefined, undefined],
    ]);
    expect(await list({ search: 'draft' })).toMatchObject([{ clientId: odd.clientId, hasVariants: true }]);
  });
});
