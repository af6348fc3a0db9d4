import { member, rejectAll } from '../queue/scene.ts';
import { button, dialog, hold, see, sharedConsole } from './browser.ts';

const shared = sharedConsole();

test('an internal error names its request', async () => {
  const machine = await member(shared.workspace);
  const page = await shared.signedIn();
  shared.expectedFailures.push(/status of 500/);
  const json = { success: false, error: 'It broke.', reason: 'internal_error', requestId: 'r-17' };
  await page.route(/\/revoke$/, (route) => route.fulfill({ status: 500, json }));
  await page.open(`/clients/${machine.clientId}`);

  await button(page, 'Revoke').click();
  await button(page, 'Revoke client').click();

  await see(dialog(page), 'It broke. Request id: r-17.');
});

test('a retry that its machine rejects leaves the doubt, because the first request can still arrive', async () => {
  const machine = await member(shared.workspace, { capabilities: [{ name: 'post' }], onJob: rejectAll });
  const page = await shared.signedIn('write');
  shared.expectedFailures.push(/ERR_FAILED/);
  await page.route(/\/jobs\?idempotencyKey/, (route) => route.abort());
  await page.open(`/clients/${machine.clientId}/run?capability=post`);
  await hold(page, /\/api\/rpa\/jobs$/);

  await button(page, 'Run').click();
  await button(page, 'Retry safely').click();

  await see(page, 'The earlier request may still arrive');
  expect(await button(page, 'Run').isDisabled()).toBe(true);
});
