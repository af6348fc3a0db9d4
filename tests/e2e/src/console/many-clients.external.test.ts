import { payScene } from '../fleet/scene.ts';
import { button, closed, dialog, field, link, see, seriousFindings, sharedConsole } from './browser.ts';

const shared = sharedConsole();

test('an admin approves the version on show for a pool, and then blocks the capability there', async () => {
  const { api, member, publish, shown, runs } = await payScene(shared);
  const [usual, odd] = [await member(['erp']), await member(['erp'])];
  const version = `Version ${(await shown(usual)).definitionHash.slice(0, 7)}`;
  const page = await shared.signedIn();
  await page.open('/capabilities?show=awaiting');
  await link(page, 'Review pay').click();
  await button(page, `Approve ${version}`).click();
  await see(dialog(page), 'Pays an invoice');
  await publish(odd, { description: 'Pays every invoice' });
  await button(dialog(page), 'Approve').click();
  await closed(page);
  expect(await runs(usual, odd, await member(['erp']))).toEqual([true, false, true]);
  expect(await seriousFindings(page)).toEqual([]);

  const inOwnFolders = [
    await member(['erp'], { revision: 'anna' }),
    await member(['erp'], { revision: 'ben' }),
  ];
  await page.reload();
  await button(page, `Approve Version ${(await shown(inOwnFolders[0])).definitionHash.slice(0, 7)}`).click();
  await field(dialog(page), 'Approve for').selectOption(
    'The pool erp, with every revision that it publishes now',
  );
  await button(dialog(page), 'Approve').click();
  await closed(page);
  expect(await runs(...inOwnFolders, usual, odd)).toEqual([true, true, true, false]);

  await api.ok('PATCH', '/pools/erp', { paused: true });
  await api.ok('POST', '/jobs', { pool: 'erp', capability: 'pay', queueSeconds: 600 });
  await button(page, 'Block for erp').click();
  await see(dialog(page), 'This ends 1 queued job');
  await button(dialog(page), 'Block').click();
  await closed(page);
  expect(await shown(usual)).toMatchObject({ approved: false, decidingPool: 'erp' });
});

test('taking clients out of a pool lifts its block only when the admin ticks that', async () => {
  const { api, member, forPool, runs } = await payScene(shared);
  await api.ok('PATCH', '/workspace', { defaultApproval: 'approved' });
  const [one, other] = [await member(['erp']), await member(['erp'])];
  await forPool('erp', 'blocked');
  shared.expectedFailures.push(/status of 409/);
  const page = await shared.signedIn();
  async function submitTwice(name, machine) {
    await button(dialog(page), name).click();
    await see(dialog(page), 'Leaving would lift the block of "pay"');
    expect(await runs(machine)).toEqual([false]);
    await field(dialog(page), 'Lift the blocks of a pool that is left').check();
    await button(dialog(page), name).click();
    await closed(page);
    expect(await runs(machine)).toEqual([true]);
  }

  await page.open(`/clients/${one.clientId}`);
  await button(page, 'Edit labels').click();
  await field(dialog(page), 'Labels').fill('');
  await submitTwice('Save', one);

  await page.open('/clients?label=erp');
  await field(page, 'Select this page').check();
  await button(page, 'Unlabel').click();
  await see(dialog(page), 'lifts its block of pay from 1 client');
  await submitTwice('Remove label', other);
});

test('on a phone, a pool without queued jobs shows no dash in place of their column', async () => {
  await (await payScene(shared)).member(['erp']);
  const page = await shared.signedIn('admin', { viewport: { width: 390, height: 800 } });
  await page.open('/pools');
  await see(page, '1 of 1 available');
  expect(await page.locator('main').innerText()).not.toContain('–');
});

test('an admin selects all that match, over pages, and the acts reach none that came later', async () => {
  const { api, member, runs } = await payScene(shared);
  const machine = await member([]);
  const add = (name) => api.ok('POST', '/clients', { name });
  await api.ok('PATCH', `/clients/${machine.clientId}`, { name: 'pc-0' });
  await Promise.all(['server', ...Array.from({ length: 51 }, (_, n) => `pc-${n + 1}`)].map(add));
  const page = await shared.signedIn();
  await page.open('/clients?search=pc');
  await field(page, 'Select this page').check();
  await button(page, 'Select all 52').click();
  await see(page, '52 selected');
  await add('pc-late');

  await button(page, 'Approve or block').click();
  await field(dialog(page), 'Capability').selectOption('pay');
  await see(dialog(page), 'Left out, with another version or none: 51 clients.');
  await button(dialog(page), 'Apply').click();
  await closed(page);
  expect(await runs(machine)).toEqual([true]);

  await button(page, 'Delete').click();
  await see(dialog(page), 'This ends no queued job');
  await button(dialog(page), 'Delete 52 clients').click();
  await see(page, 'Deleted 52 clients');
  expect((await api.ok('GET', '/clients')).items.map(({ name }) => name)).toEqual(['pc-late', 'server']);
});
