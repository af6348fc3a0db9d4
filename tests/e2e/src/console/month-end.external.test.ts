// A finance team's month end, from the approval to the morning after, all in the browser.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@karma-rpa/testkit';
import {
  button,
  closed,
  dialog,
  field,
  link,
  loaded,
  see,
  seriousFindings,
  sharedConsole,
} from './browser.ts';

const SIZES = { phone: { width: 375, height: 700 }, desktop: { width: 1280, height: 800 } };
const ROWS = 40;
const UNKNOWN_SUPPLIER = '<i id=planted>Nobody</i> & Söhne';

const ENTER_INVOICE = {
  name: 'enter_invoice',
  description: 'Enters an invoice in the supplier portal',
  inputSchema: {
    type: 'object',
    properties: {
      supplier: { type: 'string' },
      account: { type: 'string' },
      amount: { type: 'number' },
      dueDate: { type: 'string', format: 'date' },
    },
    required: ['supplier', 'account', 'amount', 'dueDate'],
  },
};

/** As a German Excel saves it. PO-4711 is in row 14, and the last row has no amount. */
function spreadsheet() {
  const rows = Array.from({ length: ROWS }, (_, index) => {
    const supplier = index === 10 ? UNKNOWN_SUPPLIER : 'Müller GmbH';
    return `PO-${4701 + index};${supplier};0042;${index === ROWS - 1 ? 'open' : '5.127,14'};03/04/2027`;
  });
  const text = ['Invoices, March 2027;;;;', ';;;;', 'Order;Supplier;Account;Total;Due date', ...rows].join(
    '\r\n',
  );
  return { name: 'Invoices March.csv', mimeType: 'text/csv', buffer: Buffer.from(text, 'latin1') };
}

const shared = sharedConsole();

/** A desktop that enters invoices at once, but for those that come after `gate.after` and before its opening. */
async function desktop(workspace, name, gate) {
  const machine = await workspace.machine({
    capabilities: [ENTER_INVOICE],
    async onJob({ jobId, input, ack }) {
      ack({ accepted: true });
      const number = gate.entered.push(input);
      if (number > gate.after) await gate.opened;
      const failure = { success: false, failure: 'business', error: `Unknown supplier: ${input.supplier}` };
      machine.finish(
        jobId,
        input.supplier === UNKNOWN_SUPPLIER ? failure : { output: { voucher: `V-${number}` } },
      );
    },
  });
  await workspace.api().ok('PATCH', `/clients/${machine.clientId}`, { name, labels: ['invoicing'] });
}

test('month end, from a spreadsheet to the list of what failed', async () => {
  const { stack } = shared;
  const workspace = (shared.workspace = await stack.workspace({ approveByDefault: false }));
  const gate = { entered: [], after: 24 };
  gate.opened = new Promise((resolve) => (gate.open = resolve));
  await desktop(workspace, 'Desk 1', gate);
  const page = await shared.signedIn('admin', { viewport: SIZES.desktop, timezoneId: 'Europe/Berlin' });
  const menu = (name) => link(page.getByRole('navigation', { name: 'Main' }), name).click();

  // KARMA_TEST_KEEP=1 keeps the screenshots, with the stack's logs.
  const folder = join(stack.options.dir, 'screenshots');
  mkdirSync(folder, { recursive: true });
  let count = 0;
  async function look(name) {
    await loaded(page);
    count++;
    for (const [size, viewport] of Object.entries(SIZES)) {
      await page.setViewportSize(viewport);
      await eventually(async () => {
        const [planted, width] = await page.evaluate(
          `[document.querySelectorAll('#planted').length, document.documentElement.scrollWidth]`,
        );
        expect({ name, planted, width }).toEqual({ name, planted: 0, width: viewport.width });
      });
      await page.screenshot({ path: join(folder, `${count}-${name}-${size}.png`), fullPage: true });
    }
  }

  // One approval covers the pool, and a desk that joins it later.
  await page.open('/capabilities');
  await link(page, 'enter_invoice').waitFor();
  await look('capabilities');
  await link(page, 'enter_invoice').click();
  await page.getByRole('button', { name: /^Approve / }).click();
  await field(page, 'Approve for').selectOption('The pool invoicing, later members included');
  await look('approval');
  await button(dialog(page), 'Approve').click();
  await closed(page);
  await desktop(workspace, 'Desk 2', gate);

  // The portal is closed today and tomorrow.
  const holidays = [-1, 0, 1, 2].map((days) =>
    new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10),
  );
  await menu('Pools');
  await button(page, 'Hours of invoicing').click();
  await field(page, 'Holidays').fill(holidays.join(', '));
  await look('hours');
  await button(page, 'Save hours').click();
  await closed(page);
  await see(page, 'Closed');
  await look('pools');

  await menu('Batches');
  await see(page, 'No batches yet');
  await link(page, 'New batch').click();
  await field(page, 'Runs on').selectOption({ label: 'Pool invoicing' });
  await field(page, 'Capability').selectOption('enter_invoice');
  await field(page, 'File').setInputFiles(spreadsheet());
  await field(page, 'Field for Total').selectOption('amount');
  await field(page, 'Reference column').selectOption('Order');
  await see(page, /^Nothing can run yet/);
  await page.locator('.checked[aria-busy=false]').first().waitFor();
  await look('ambiguous');
  await button(page, 'Day first: 31/12/2027').click();
  await see(page.getByRole('table', { name: 'Bad rows' }), 'Row 43');
  await field(page, 'Run the good rows without them').check();
  await button(page, 'Run 39 rows').waitFor();
  await look('preview');
  const findings = await seriousFindings(page);
  await button(page, 'Run 39 rows').click();

  await see(page, /is closed.*That is in/);
  await look('waiting');
  await menu('Queue');
  await see(page, /opening hours|closed/i);
  await look('queue');
  expect(gate.entered).toEqual([]);

  await menu('Pools');
  await button(page, 'Edit the hours of invoicing').click();
  for (const day of ['Sat', 'Sun']) await field(page, day).check();
  for (const edge of ['From', 'To']) await field(page, edge).fill('00:00');
  await field(page, 'Holidays').fill('');
  await button(page, 'Save hours').click();
  await closed(page);

  await menu('Batches');
  await see(page, '24 of 39 rows');
  await look('batches');
  await link(page, 'Invoices March.csv').click();
  await see(page, 'Unknown supplier');
  await look('running');
  gate.open();
  await see(page, 'Finished with failures');
  await button(page, 'Failed 1').click();
  await page.getByRole('row', { name: /PO-4701/ }).waitFor({ state: 'detached' });
  await look('finished');
  findings.push(...(await seriousFindings(page)));
  expect(gate.entered).toHaveLength(39);
  expect(gate.entered[0]).toEqual({
    supplier: 'Müller GmbH',
    account: '0042',
    amount: 5127.14,
    dueDate: '2027-04-03',
  });

  await menu('Jobs');
  await field(page, 'Reference, key or id').fill('4711');
  await page.getByRole('row', { name: /PO-4739/ }).waitFor({ state: 'detached' });
  const found = page.getByRole('row', { name: /PO-4711/ });
  await found.waitFor();
  await look('search');
  await found.getByRole('link').first().click();
  await see(page, `Unknown supplier: ${UNKNOWN_SUPPLIER}`);
  await look('job');

  await link(page, 'Correct it in its batch').click();
  await button(page, 'Export').click();
  await field(page, 'Format').selectOption('csv');
  await look('export');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  expect(download.suggestedFilename()).toBe('Invoices March-results.csv');
  const lines = readFileSync(await download.path(), 'utf8')
    .trim()
    .split('\r\n');
  expect(lines).toHaveLength(1 + ROWS);
  expect(lines[1]).toMatch(/^PO-4701;Müller GmbH;0042;"5\.127,14";03\/04\/2027;succeeded;.*V-\d/);
  expect(lines[11]).toMatch(/^PO-4711;.*;failed;business_failure;/);
  await closed(page);

  await menu('Home');
  await see(page.getByRole('list', { name: 'Totals' }), /^38$/);
  await see(page, /Unknown supplier/);
  await look('home');
  expect(findings).toEqual([]);
}, 400_000);
