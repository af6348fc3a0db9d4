import { erp } from '../callers/erp.ts';
import { button, closed, dialog, field, link, see, sharedConsole } from './browser.ts';

const shared = sharedConsole();
const csv = (text) => ({ name: 'orders.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });

async function newBatch(page, text) {
  await page.open('/batches/new');
  await field(page, 'Runs on').selectOption({ label: 'Front desk' });
  await field(page, 'Capability').selectOption('submit_purchase_order');
  await field(page, 'File').setInputFiles(csv(text));
}

test('a corrected file runs only what has not run, also when the answer to it is lost', async () => {
  const machine = await erp(shared.workspace);
  const page = await shared.signedIn('write');
  await newBatch(page, 'Order,SKU,Qty\nA,BOLT,1\nB,NUT,many\nC,PIN,3\nC,PIN,4\n');
  await field(page, 'Reference column').selectOption('Order');
  await see(page, '2 rows share a reference');
  await see(page, '3 bad rows');
  expect(await button(page, 'Run').isDisabled()).toBe(true);
  await field(page, 'They are different things: run each of them').check();
  await see(page, /^1 bad row$/);
  await field(page, 'Run the good rows without them').check();
  await button(page, 'Run 3 rows').dblclick();
  await see(page, '3 of 3 rows');

  await link(page, 'Send a corrected file').click();
  await field(page, 'File').setInputFiles(csv('Order,SKU,Qty\nA,BOLT,9\nB,NUT,2\n'));
  await see(page, '1 of them changed since');
  shared.expectedFailures.push(/ERR_CONNECTION_RESET/);
  let isLost = false;
  await page.route(/\/api\/rpa\/batches\?/, async (route) => {
    if (route.request().method() !== 'POST' || isLost) return route.fallback();
    isLost = true;
    await route.fetch({ postData: 'Order,SKU,Qty\nA,BOLT,9\nB,NUT,2\n' });
    await route.abort('connectionreset');
  });
  await button(page, 'Run 1 row').click();
  await see(page, 'The batch may have been accepted');
  await button(page, 'Run 1 row').click();
  await see(page, '1 of 1 row');
  await see(page, 'The changes were not entered');
  expect(machine.offers.map(({ input }) => input.qty)).toEqual([1, 3, 4, 2]);

  await newBatch(page, 'Order,SKU,Qty\nA,BOLT,9\nB,NUT,2\n');
  await link(page, 'Open that batch').waitFor();
  expect(await button(page, 'Run').isDisabled()).toBe(true);
});

test('a batch is paused, cancelled and retried where that is safe, and a reader can only look', async () => {
  const machine = await erp(shared.workspace, { holdOrders: true });
  await shared.workspace.api().ok('PATCH', `/clients/${machine.clientId}`, { maxConcurrentJobs: 1 });
  const page = await shared.signedIn('write');
  await newBatch(page, 'SKU,Qty\nBOLT,1\nNUT,2\nPIN,3\n');
  await button(page, 'Run 3 rows').click();
  await machine.offer(0);
  await button(page, 'Pause').click();
  await button(page, 'Resume').waitFor();
  await machine.fail(0, 'interrupted');
  await see(page, '1 row needs a look');

  await button(page, 'Cancel batch').click();
  await see(dialog(page), 'That ends 2 queued rows');
  await button(dialog(page), 'Cancel batch').click();
  await closed(page);
  expect(machine.offers).toHaveLength(1);

  const reader = await shared.signedIn('read');
  await reader.goto(page.url());
  await button(reader, 'Export').waitFor();
  expect(await button(reader, 'Retry 2 rows').count()).toBe(0);

  await button(page, 'Retry 2 rows').click();
  await see(dialog(page), 'That leaves out 1 row');
  await button(dialog(page), 'Retry 2 rows').click();
  for (const index of [1, 2]) await machine.finish((await machine.offer(index)).jobId);
  await see(page, 'Finished with failures');
  expect(machine.offers.map(({ input }) => input.sku)).toEqual(['BOLT', 'NUT', 'PIN']);
});
