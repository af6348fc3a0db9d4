import { Api, sharedStack } from '@karma-rpa/testkit';

const LISTS = ['echo, hold', 'echo,hold', 'echo;other', 'echo\nhold', 'echo hold'];

const shared = sharedStack();

describe('lists of names', () => {
  test('one idempotency key creates one thing in its workspace, until that is removed', async () => {
    const [api, other] = [shared.workspace.api(), (await shared.stack.workspace()).api()];

    for (const [path, fields] of [
      ['/clients', {}],
      ['/keys', { permission: 'read' }],
      ['/enrolment-keys', { maxUses: 1 }],
    ]) {
      const body = { name: 'Once', idempotencyKey: 'first', ...fields };
      const answers = await Promise.all([1, 2, 3].map(() => api.call('POST', path, body)));
      const [created, ...repeats] = answers.toSorted((a, b) => a.status - b.status);
      expect(repeats).toMatchObject(Array(2).fill({ status: 409, reason: 'already_created' }));
      expect((await api.ok('GET', path)).items.filter(({ name }) => name === 'Once')).toHaveLength(1);

      await other.ok('POST', path, body);
      await api.ok('DELETE', `${path}/${created.data.id}`);
      await api.ok('POST', path, body);
    }
  });

  test('admins who edit one list at once all keep their change', async () => {
    const api = shared.workspace.api();
    const names = ['a', 'b', 'c', 'd', 'e'];
    const client = await api.ok('POST', '/clients', { name: 'Desk', labels: ['old', 'stays'] });
    const resource = await api.ok('POST', '/resources', {
      name: 'ERP',
      seats: 1,
      capabilities: ['old', 'stays'],
    });

    for (const [path, list, add, remove] of [
      [`/clients/${client.id}`, 'labels', 'addLabels', 'removeLabels'],
      [`/resources/${resource.id}`, 'capabilities', 'addCapabilities', 'removeCapabilities'],
    ]) {
      const bodies = [...names.map((name) => ({ [add]: [name, 'stays'] })), { [remove]: ['old', 'absent'] }];
      await Promise.all(bodies.map((body) => api.ok('PATCH', path, body)));
      expect((await api.ok('GET', path))[list].sort()).toEqual([...names, 'stays']);
    }
    const addLabels = [...Array(45).keys()].map(String);
    expect(await api.call('PATCH', `/clients/${client.id}`, { addLabels })).toMatchObject({
      status: 400,
      error: 'labels: can have 50 entries at most, and this would make 51',
    });
  });

  test("a list given as one capability's name is refused, unless a machine publishes that name", async () => {
    const api = shared.workspace.api();
    const machine = await shared.workspace.machine();
    const capabilities = LISTS.map((name) => ({ name }));
    await (await shared.stack.workspace()).machine({ capabilities });
    const { id } = await api.ok('POST', '/resources', { name: 'ERP', seats: 1, capabilities: ['Pay all'] });
    async function tryAll(name) {
      const answers = [];
      for (const [method, path, field, body] of [
        ['PATCH', `/resources/${id}`, 'addCapabilities'],
        ['PATCH', `/resources/${id}`, 'capabilities'],
        ['POST', '/keys', 'capabilities', { name, permission: 'write' }],
        ['POST', '/enrolment-keys', 'approvedCapabilities', { name, maxUses: 1 }],
        ['POST', '/resources', 'capabilities', { name, seats: 1 }],
      ]) {
        answers.push(await api.call(method, path, { ...body, [field]: [name] }));
      }
      return answers;
    }

    for (const name of [...LISTS, ' hold']) {
      const error = expect.stringContaining(`apabilities: "${name}" `);
      expect(await tryAll(name)).toMatchObject(Array(5).fill({ status: 400, error }));
    }
    await machine.socket.emitWithAck('rpa:manifest', { capabilities });
    // The last finds the name tied already.
    expect((await tryAll(LISTS[0])).map(({ status }) => status)).toEqual([200, 200, 201, 201, 409]);
  });

  test('a list given as one label is refused, unless a client has that label already', async () => {
    const api = shared.workspace.api();
    const { id } = await api.ok('POST', '/clients', { name: 'Desk', labels: ['floor 2'] });
    const labels = ['Berlin, floor 2'];
    const tryAll = async () =>
      [
        await api.call('POST', '/clients', { name: 'Desk', labels }),
        await api.call('POST', '/enrolment-keys', { name: 'Desks', maxUses: 1, labels }),
        await api.call('PATCH', `/clients/${id}`, { labels }),
        await api.call('PATCH', `/clients/${id}`, { addLabels: labels }),
      ].map(({ error }) => error);

    expect(await tryAll()).toEqual(Array(4).fill(expect.stringContaining('looks like several names in one')));
    await shared.stack.sql('UPDATE registry.clients SET labels = $2 WHERE id = $1', [id, labels]);
    expect(await tryAll()).toEqual(Array(4).fill(undefined));
  });

  test('the names to choose from are each listed once, as far as the key may see them', async () => {
    const api = shared.workspace.api();
    await Promise.all([shared.workspace.machine(), shared.workspace.machine()]);
    const key = await api.ok('POST', '/keys', { name: 'Narrow', permission: 'read', capabilities: ['mute'] });
    const narrow = new Api(api.url, key.apiKey);

    const first = await api.ok('GET', '/capability-names?search=O&limit=1');
    const second = await api.ok('GET', `/capability-names?search=O&cursor=${first.nextCursor}`);

    expect([...first.items, ...second.items]).toEqual([{ name: 'echo' }, { name: 'hold' }]);
    expect((await narrow.ok('GET', '/capability-names')).items).toEqual([{ name: 'mute' }]);
  });
});
