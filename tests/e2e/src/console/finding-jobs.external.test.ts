import { readFileSync } from 'node:fs';
import { button, dialog, field, link, see, sharedConsole, textBecomes } from './browser.ts';
import { seedJobs } from './seed.ts';

const shared = sharedConsole();

test('a search is counted and exported, and the way back from a job leads to the same page of it', async () => {
  const { id } = await shared.workspace.register();
  await seedJobs(shared, id, 104, {
    reference: `CASE WHEN n % 2 = 0 THEN 'PO-' ELSE 'INV-' END || n`,
    created_at: `now() - n * interval '1 h'`,
  });
  const page = await shared.signedIn('read');
  await page.open('/jobs');
  await see(page, '104 jobs');

  await page.keyboard.press('/');
  await page.keyboard.type('po-');
  await see(page, '52 jobs');
  await button(page, 'Next').click();
  await link(page, 'PO-104').click();
  await page.reload();
  await page.locator('a.back').click();
  await textBecomes(page.locator('tbody a'), ['PO-102', 'PO-104']);
  expect(await field(page, 'Reference, key or id').inputValue()).toBe('po-');

  await button(page, 'Export').click();
  await field(dialog(page), 'Format').selectOption('CSV with semicolons');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  expect(readFileSync(await download.path(), 'utf8').match(/^\w+-\d+;echo;succeeded;/gm)).toHaveLength(52);
});
