import { startReceiver } from '../alerts/receiver.ts';
import { makeDue } from '../schedules/scene.ts';
import { button, closed, dialog, field, link, see, seriousFindings, sharedConsole } from './browser.ts';

const shared = sharedConsole();

test('a schedule is made, ticks, is edited and deleted, and its job shows its callback', async () => {
  const { stack, workspace } = shared;
  const api = workspace.api();
  const inputSchema = { type: 'object', properties: { ledger: { type: 'string' } }, required: ['ledger'] };
  const machine = await workspace.machine({ capabilities: [{ name: 'echo', inputSchema }] });
  await api.ok('PATCH', `/clients/${machine.clientId}`, { labels: ['finance'] });
  const receiver = await startReceiver(stack, (response, count) =>
    response.writeHead(count === 1 ? 410 : 200).end(),
  );
  const page = await shared.signedIn();

  await page.open('/schedules');
  await link(page, 'New schedule').click();
  await field(page, 'Name').fill('Month-end close');
  await field(page, 'Runs on').selectOption('Pool finance');
  await field(page, 'Capability').selectOption('echo');
  await page.getByLabel(/^ledger/i).fill('0042');
  await field(page, 'Repeat').selectOption('Every month');
  await field(page, 'At').fill('18:00');
  await field(page, 'Time zone').selectOption('Europe/Berlin');
  await see(page, /18:00 (CES?T)/);
  await field(page, 'Callback URL').fill(receiver.url);
  expect(await seriousFindings(page)).toEqual([]);
  await button(page, 'Create schedule').click();
  await see(page, 'On the last day of the month at 18:00, Europe/Berlin');

  const [{ id }] = (await api.ok('GET', '/schedules')).items;
  await makeDue(stack, id);
  await link(page, 'Open job').click();
  await see(page, 'The receiver answered 410.');
  await button(page, 'Send again').click();
  await see(page, 'Delivered');
  expect(receiver.requests[1].json.data.output).toEqual({ ledger: '0042' });

  await link(page, 'Its schedule').click();
  await link(page, 'Edit').click();
  await page.getByLabel(/^ledger/i).waitFor();
  await api.ok('PATCH', `/schedules/${id}`, { input: { ledger: 'theirs' } });
  await field(page, 'On').selectOption('The last weekday');
  await button(page, 'Save').click();
  await see(page, /last weekday of the month at 18:00, Europe/);
  expect(await api.ok('GET', `/schedules/${id}`)).toMatchObject({
    input: { ledger: 'theirs' },
    owner: { id: page.member.id },
  });

  await button(page, 'Pause').click();
  await button(dialog(page), 'Pause').click();
  await closed(page);
  await see(page, 'None while it is paused.');
  expect(await seriousFindings(page)).toEqual([]);
  shared.expectedFailures.push(/status of 404.*\/schedules\//);
  await button(page, 'Delete').click();
  await button(dialog(page), 'Delete').click();
  await see(page, 'No schedules');

  await page.open('/settings/callbacks');
  await button(page, 'Rotate secret').click();
  await button(dialog(page), 'Rotate').click();
  expect(await dialog(page).locator('code').innerText()).toBe(
    (await api.ok('GET', '/callback-secret')).signingSecret,
  );
});
