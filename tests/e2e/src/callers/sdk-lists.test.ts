import { eventually } from '@karma-rpa/testkit';
import { erp, ORDERING } from './erp.ts';
import { sharedSdkStack } from './stacks.ts';

async function everyPage(list) {
  const items = [];
  let pageToken = null;
  do {
    const page = await list({ pageSize: 2, pageToken });
    expect(page.items.length).toBeLessThanOrEqual(2);
    items.push(...page.items);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return items;
}

const { shared, connect } = sharedSdkStack();

describe('lists', () => {
  let desk, depot, karma;
  beforeEach(async () => {
    desk = await erp(shared.workspace, { name: 'Front desk' });
    depot = await erp(shared.workspace, { name: 'Zürich depot 100%' });
    karma = connect();
  });

  test('clients are paged by name, and found by words of it', async () => {
    const { id } = await shared.workspace.register('Archive');
    const names = async (search) => (await karma.listClients({ search })).items.map(({ name }) => name);

    expect(await everyPage((page) => karma.listClients(page))).toEqual([
      {
        id,
        name: 'Archive',
        status: 'pending',
        online: false,
        capabilityCount: 0,
        labels: [],
        paused: false,
        unavailable: null,
      },
      {
        id: desk.clientId,
        name: 'Front desk',
        status: 'active',
        online: true,
        capabilityCount: 3,
        labels: [],
        paused: false,
        unavailable: null,
      },
      expect.objectContaining({ id: depot.clientId }),
    ]);
    expect(await names(' DESK  front')).toEqual(['Front desk']);
    expect(await names(desk.clientId)).toEqual(['Front desk']);
    for (const search of ['%', 'ZÜRICH']) expect(await names(search)).toEqual(['Zürich depot 100%']);
    expect(await names('front depot')).toEqual([]);
  });

  test("capabilities are paged over the workspace, with each one's client, schema and approval", async () => {
    await depot.block();
    depot.close();
    const found = async (query) =>
      (await karma.listCapabilities(query)).items.map(({ clientId, name }) => [clientId, name]);

    const all = await everyPage((page) => karma.listCapabilities(page));
    expect(new Set(all.map(({ clientId, name }) => clientId + name)).size).toBe(6);
    expect(all.map(({ name }) => name)).toEqual(
      ['hold', 'reject', ORDERING.name].flatMap((name) => [name, name]),
    );
    expect(all[0].inputSchemaJson).toBeNull();
    await eventually(async () =>
      expect((await karma.listCapabilities({ clientId: depot.clientId, search: 'ENTERS' })).items).toEqual([
        {
          ...{ clientId: depot.clientId, clientName: 'Zürich depot 100%', online: false, approved: false },
          ...{
            name: ORDERING.name,
            description: ORDERING.description,
            labels: [],
            paused: false,
            unavailable: null,
          },
          inputSchemaJson: JSON.stringify(ORDERING.inputSchema),
        },
      ]),
    );
    expect(await found({ search: 'purchase', approvedOnly: true })).toEqual([[desk.clientId, ORDERING.name]]);
    expect(await found({ search: 'depot hold' })).toEqual([[depot.clientId, 'hold']]);

    await shared.workspace.api().ok('POST', `/clients/${depot.clientId}/revoke`);
    expect(await found({ search: 'hold' })).toEqual([[desk.clientId, 'hold']]);
  });

  test('a list refuses a bad key, token, client id or search', async () => {
    for (const list of ['listClients', 'listCapabilities']) {
      await expect(connect({ apiKey: 'wrong' })[list]()).rejects.toMatchObject({ reason: 'invalid_api_key' });
      for (const query of [{ pageToken: 'x' }, { search: '\0' }, { search: 'a'.repeat(201) }]) {
        await expect(karma[list](query)).rejects.toMatchObject({ reason: 'invalid_request' });
      }
    }
    await expect(karma.listCapabilities({ clientId: 'x' })).rejects.toMatchObject({
      reason: 'invalid_request',
    });
  });
});
