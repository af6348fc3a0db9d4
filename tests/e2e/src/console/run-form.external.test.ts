import { button, field, see, sharedConsole, textBecomes } from './browser.ts';

const shared = sharedConsole();

/** As Pydantic writes a model. */
const inputSchema = {
  type: 'object',
  required: ['supplier', 'lines'],
  properties: {
    supplier: { $ref: '#/$defs/Party', description: 'Who sent the invoice.' },
    payee: { anyOf: [{ $ref: '#/$defs/Party' }, { type: 'null' }], default: null },
    lines: { title: 'Lines', type: 'array', items: { $ref: '#/$defs/Line' } },
    tags: { title: 'Tags', type: 'array', items: { type: 'string' } },
    due: { title: 'Due', anyOf: [{ type: 'string', format: 'date' }, { type: 'null' }], default: null },
  },
  $defs: {
    Party: { type: 'object', required: ['name'], properties: { name: { title: 'Name', type: 'string' } } },
    Line: {
      type: 'object',
      required: ['account'],
      properties: { account: { title: 'Account', type: 'integer' }, unit: { $ref: '#/$defs/Unit' } },
    },
    Unit: { enum: ['kg', 'Stück'], default: 'kg' },
  },
};

test('the run form fills nested objects, lists and nulls, and the output reads as text', async () => {
  const machine = await shared.workspace.machine({ capabilities: [{ name: 'hold', inputSchema }] });
  const received = [];
  machine.socket.io.engine.on('data', (text) => received.push(text));
  const page = await shared.signedIn('write');
  await page.open(`/clients/${machine.clientId}/run?capability=hold`);
  const group = (name) => page.getByRole('group', { name, exact: true });

  await field(group('supplier'), 'Name').fill('Müller');
  for (const account of ['1', '1234567890123456789']) {
    await button(page, 'Add an item to Lines').click();
    await page.keyboard.type(account);
  }
  await button(page, 'Remove Lines 1').click();
  await field(group('Lines 1'), 'unit (optional)').selectOption('Stück');
  await button(page, 'Add an item to Tags').click();
  await page.keyboard.type('0042');
  await field(page, 'Send null for Due').check();
  await button(page, 'Run').click();

  const { jobId } = await machine.offer();
  expect(received.find((text) => text.includes('rpa:job:dispatch'))).toContain(
    '{"supplier":{"name":"Müller"},"lines":[{"account":1234567890123456789,"unit":"Stück"}],"tags":["0042"],"due":null}',
  );
  await see(page, 'The machine is running the job');
  const output = String.raw`{"by":"M\u00fcller","log":"<b>one</b>\ntwo","id":9007199254740993}`;
  machine.socket.io.engine.write(
    `2["rpa:job:result",{"jobId":"${jobId}","success":true,"output":${output}}]`,
  );
  await textBecomes(field(page, 'Output'), [
    '{\n  "by": "Müller",\n  "log": "<b>one</b>\ntwo",\n  "id": 9007199254740993\n}',
  ]);
  await button(page, 'Exact').click();
  await see(page, String.raw`M\u00fcller`);

  await page.reload();
  expect(await field(group('Lines 1'), 'Account').inputValue()).toBe('1234567890123456789');
  expect(await field(page, 'Send null for Due').isChecked()).toBe(true);
});
