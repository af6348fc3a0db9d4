import { WEEKDAYS } from '@karma-rpa/protocol';
import { member, POOL } from '../queue/scene.ts';
import { button, closed, dialog, field, see, seriousFindings, sharedConsole } from './browser.ts';

const shared = sharedConsole();

test("a pool's hours are set, changed and removed", async () => {
  await member(shared.workspace);
  const read = async () => (await shared.workspace.api().ok('GET', '/hours')).items;
  const holidays = [-1, 0, 1, 2].map((days) =>
    new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10),
  );
  shared.expectedFailures.push(/status of 400/);
  const page = await shared.signedIn();
  await page.open('/pools');

  await button(page, `Hours of ${POOL}`).click();
  await button(page, 'Add a period').click();
  await button(page, 'Save hours').click();
  await see(page, 'Choose a day');
  const second = page.getByRole('group', { name: 'Period 2' });
  await field(second, 'Sat').check();
  await field(second, 'To').fill('12:30');
  await field(page, 'Time zone').selectOption('Europe/Berlin');
  await field(page, 'Holidays').fill('24.12.2027');
  await button(page, 'Save hours').click();
  await see(dialog(page), 'must be a date such as');
  expect(await seriousFindings(page)).toEqual([]);
  await field(page, 'Holidays').fill(holidays.join('\n'));
  await button(page, 'Save hours').click();
  await see(page, 'Mon–Fri 08:00–18:00; Sat 08:00–12:30');
  await see(page, 'Closed');
  await page.setViewportSize({ width: 390, height: 900 });

  await button(page, `Edit the hours of ${POOL}`).click();
  await button(page, 'Remove period 2').click();
  await button(page, 'Save hours').click();
  await closed(page);
  const periods = [{ days: WEEKDAYS.slice(0, 5), from: '08:00', to: '18:00' }];
  expect(await read()).toMatchObject([{ pool: POOL, timeZone: 'Europe/Berlin', periods, holidays }]);

  await button(page, `Remove the hours of ${POOL}`).click();
  await button(dialog(page), 'Remove').click();
  await see(page, 'Everything is open at all times');
  expect(await read()).toEqual([]);
});
