import { button, field, goTo, link, see, seriousFindings, sharedConsole, textBecomes } from './browser.ts';
import { recountFigures, seedJobs } from './seed.ts';

const shared = sharedConsole();
const ZONE = 'Asia/Kolkata';

test('a new workspace is led to its first job, which then shows in the figures', async () => {
  const page = await shared.signedIn();
  await page.open('/');
  await button(page, 'Add client').waitFor();

  await shared.workspace.machine();
  await see(page, 'Run your first job');
  await link(page, 'Go to the client').click();
  await link(page, 'Run echo').click();
  await button(page, 'Run').click();
  await link(page, 'Open job').waitFor();
  await goTo(page, 'Home');

  await link(page, '1 succeeded').waitFor();
});

test('last night is the viewer’s, and each figure leads to its jobs', async () => {
  const { clientId } = await shared.workspace.enrol();
  // One job an hour from 16:10 yesterday, of which those from 18:10 to 23:10 belong to the night.
  const ended_at = `date_trunc('day', now(), '${ZONE}') - interval '530 minutes' + n * interval '1 hour'`;
  await seedJobs(shared, clientId, 8, {
    ...{ created_at: `now() - interval '3 days'`, offered_at: `${ended_at} - interval '1 minute'`, ended_at },
    status: `CASE WHEN n % 2 = 0 THEN 'failed' ELSE 'succeeded' END`,
    reason: `CASE WHEN n % 2 = 0 THEN 'capability_failed' END`,
    error: `CASE WHEN n = 8 THEN 'Locked out' WHEN n % 2 = 0 THEN '<b>Invoice</b> ' || n || ' not found' END`,
    pool: `CASE WHEN n > 6 THEN 'A/R & tax' END`,
    cost_total: '0.25',
    cost_billed: '0.5',
  });
  await recountFigures(shared.stack);
  const page = await shared.signedIn('read', { timezoneId: ZONE, locale: 'en-GB' });
  const tiles = page.getByRole('list', { name: 'Totals' }).locator('b');
  const listHas = async (count) => {
    await textBecomes(page.locator('tbody .lead a'), Array(count).fill('echo'));
    await page.goBack();
  };

  await page.open('/');
  await button(page, 'Last night').click();
  await textBecomes(tiles, ['6', '3', '3', '0', '1.50', '0']);
  expect(await seriousFindings(page)).toEqual([]);
  await link(page, '3 failed').click();
  await listHas(3);
  await link(page, '<b>Invoice</b> # not found').click();
  await listHas(2);

  const chart = page.getByRole('slider', { name: 'Jobs by outcome' });
  await chart.press('Home');
  expect(await chart.getAttribute('aria-valuetext')).toMatch(/18:00.*18:15, Succeeded 1, .*Failed 0$/);
  await chart.press('Enter');
  await listHas(1);

  await page.setViewportSize({ width: 375, height: 700 });
  await link(field(page, 'By pool'), 'A/R & tax').click();
  await page.reload();
  await textBecomes(tiles, ['2', '1', '1', '0', '0.50', '0']);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
  await goTo(page, 'Jobs');
  await textBecomes(page.locator('h1'), ['Jobs']);
  expect(await link(page, 'Settings').isVisible()).toBe(false);
});
