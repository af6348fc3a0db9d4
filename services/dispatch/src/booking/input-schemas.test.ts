import { InputSchemas } from './input-schemas.ts';

function setUp(json, published = { hash: 'h', json, problem: '' }) {
  const fetched = [];
  const schemas = new InputSchemas({
    getInputSchema: async (request) => (fetched.push(request), published),
  });
  const check = (workspaceId, inputJson) =>
    schemas.check(workspaceId, 'h', { clientId: 'c', capability: 'x', inputJson, isAbandoned: () => false });
  return { fetched, check };
}

test('a schema is fetched once, however many jobs need it', async () => {
  const { fetched, check } = setUp('{"type":"integer"}');

  const verdicts = [...(await Promise.all([check('w', '1'), check('w', '"1"')])), await check('w', '2')];

  expect(verdicts).toEqual([undefined, expect.objectContaining({ reason: 'invalid_input' }), undefined]);
  expect(fetched).toHaveLength(1);
});

test("one workspace's costly checks hold up no cheap check, and another's costly one by a turn", async () => {
  const { check } = setUp('{"type":"string"}');
  await check('busy', '""');
  const [long, order] = [JSON.stringify('x'.repeat(10_000)), []];
  const note = (name, workspaceId, input) => check(workspaceId, input).then(() => order.push(name));

  await Promise.all([
    ...[1, 2, 3, 4].map(() => note('busy', 'busy', long)),
    note('other', 'other', long),
    note('cheap', 'busy', '""'),
  ]);

  expect(order[0]).toBe('cheap');
  expect(order.slice(-3)).toEqual(['busy', 'busy', 'busy']);
});

test.each([
  ['replaced', { hash: 'other', json: '{}', problem: '' }],
  ['withdrawn', { hash: '', json: '', problem: '' }],
])('input does not pass because its schema was %s after the policy was read', async (_name, published) => {
  await expect(setUp('false', published).check('w', '1')).rejects.toMatchObject({ kind: 'unavailable' });
});
