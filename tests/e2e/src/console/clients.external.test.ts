import { Api, eventually } from '@karma-rpa/testkit';
import { reconnect } from '../jobs/scene.ts';
import { button, dialog, field, link, see, sharedConsole, textBecomes } from './browser.ts';

async function enrollFrom(page) {
  const line = await field(dialog(page), 'Setup command').locator('code').innerText();
  const [, url, id, registrationToken] = / setup (\S+) (\S+) (\S+)/.exec(line);
  return new Api(url).ok('POST', `/clients/${id}/exchange`, { registrationToken });
}

const shared = sharedConsole();

describe('clients', () => {
  test('an admin signs in, adds a client, sees it arrive, approves, runs, blocks and sees the refusal', async () => {
    const workspace = await shared.stack.workspace({ approveByDefault: false });
    const { email, password } = await workspace.user('admin');
    const page = await shared.visitor();

    await page.goto('/');
    await field(page, 'Email').fill(email);
    await field(page, 'Password').fill(password);
    await button(page, 'Sign in').click();
    await see(page, 'Add your first client');

    await button(page, 'Add client').click();
    await field(page, 'Name').fill('Warehouse ERP');
    await button(page, 'Create client').click();
    expect(await page.getByRole('timer').innerText()).toMatch(/^(10:0\d|[89]:\d\d)$/);
    const credentials = await enrollFrom(page);
    await see(page, 'The machine has enrolled');
    // The machine comes to another gateway than the browser's.
    const inputSchema = { type: 'object', required: ['sku'], properties: { sku: { type: 'string' } } };
    const machine = workspace.connect(credentials, { via: 1, capabilities: [{ name: 'echo', inputSchema }] });
    await see(page, 'The machine is online');

    await link(page, 'Open client').click();
    await see(page, 'Blocked by default');
    await button(page, 'Approve').click();
    await textBecomes(page.locator('.capabilities .tag'), ['Approved']);
    await link(page, 'Run echo').click();
    await field(page, 'sku').fill('A-1');
    await button(page, 'Run').click();
    await see(page, 'The job succeeded');
    expect(JSON.parse(await field(page, 'Output').innerText())).toEqual({ sku: 'A-1' });

    await link(page, 'Warehouse ERP').click();
    await see(page, '1 succeeded');
    await page.getByText('Input schema').click();
    await page.getByLabel('Refuse input').click();
    await see(page, 'Input not checked');
    await page.getByLabel('Refuse input').click();
    await button(page, 'Block').click();
    await textBecomes(page.locator('.capabilities .tag'), ['Blocked']);
    shared.expectedFailures.push(/status of 403.*\/jobs$/);
    await link(page, 'Run echo').click();
    await field(page, 'sku').fill('A-2');
    await button(page, 'Run').click();
    await see(page, 'Refused, so nothing ran');
    await see(page, 'capability_not_approved');
    expect(machine.offers.map(({ input }) => input)).toEqual([{ sku: 'A-1' }]);
  });

  test('5,000 clients are counted, searched, filtered and paged, and the list follows a machine', async () => {
    await shared.stack.sql(
      `INSERT INTO registry.clients (id, workspace_id, name, status)
       SELECT gen_random_uuid(), $1, 'Till ' || lpad(n::text, 4, '0'), 'pending' FROM generate_series(1, 4999) n`,
      [shared.workspace.id],
    );
    const machine = await shared.workspace.machine({ via: 1 });
    const page = await shared.signedIn('read');
    const names = page.locator('tbody a');
    await page.open('/clients');

    await button(page, 'All 5,000').waitFor();
    await button(page, 'Next').click();
    await link(page, 'Till 0050').click();
    await see(page, 'No machine has enrolled yet');
    await page.goBack();
    await textBecomes(names.first(), ['Till 0050']);
    expect(await names.count()).toBe(50);

    await field(page, 'Search by name').fill('till 4998');
    await link(page, 'Till 4998').waitFor();
    await button(page, 'All 1').waitFor();
    await button(page, 'Online 0').click();
    await see(page, 'No client matches');
    await field(page, 'Search by name').fill('');
    await textBecomes(names, ['Test machine']);

    machine.close();
    await button(page, 'Offline 1').waitFor();
    await textBecomes(names, []);
  });

  test('after a duplicate, the page shows both connections, and a reissue brings the client back', async () => {
    const machine = await shared.workspace.machine({ fingerprint: { hostname: 'till-7' } });
    const page = await shared.signedIn();
    await page.open(`/clients/${machine.clientId}`);
    await see(page, 'till-7');

    shared.workspace.connect(machine.credentials, { via: 1, fingerprint: { hostname: 'till-7-clone' } });
    await see(page, 'two live connections');
    await textBecomes(page.locator('.pair section'), [
      expect.stringMatching(/First connection.*127\.0\.0\.1.*till-7$/s),
      expect.stringMatching(/Second connection.*127\.0\.0\.1.*till-7-clone$/s),
    ]);

    await button(page, 'Reissue').click();
    await button(page, 'Reissue client').click();
    shared.workspace.connect(await enrollFrom(page));
    await see(page, 'The machine is online');
  });

  test('a client shows its health and a changed definition, and can be limited, revoked and deleted', async () => {
    const api = shared.workspace.api();
    const first = await shared.workspace.machine({
      capabilities: [{ name: 'a/b?', description: 'Reads stock' }],
    });
    const url = `/clients/${first.clientId}`;
    const page = await shared.signedIn();
    await page.open(url);
    await button(page, 'Approve').click();
    await textBecomes(page.locator('.capabilities .tag'), ['Approved']);

    const capabilities = [{ name: 'a/b?', description: 'Orders stock' }];
    const machine = await reconnect(shared.workspace, first, { capabilities });
    machine.socket.emit('rpa:heartbeat', { cpuPercent: 42, uptimeSeconds: 90_000 });
    await page.getByText('What changed').click();
    await see(page, 'Reads stock');
    await see(page, '1 d 1 h');
    await button(page, 'Approve the new definition').click();
    await textBecomes(page.locator('.capabilities .tag'), ['Approved']);

    await button(page, 'Edit limits').click();
    await field(page, 'Jobs at a time').fill('3');
    await button(page, 'Save').click();
    await see(page, '0 of 3');
    expect(await api.ok('GET', url)).toMatchObject({ maxConcurrentJobs: 3, maxJobsPerHour: null });

    await button(page, 'Revoke').click();
    await button(page, 'Revoke client').click();
    await see(page, 'An admin revoked this client');
    shared.expectedFailures.push(/status of 404/);
    await button(page, 'Delete').click();
    await button(page, 'Delete client').click();
    await see(page, 'No clients yet');
    expect((await api.call('GET', url)).status).toBe(404);
  });

  test('the keyboard alone adds a client, finds it and opens it', async () => {
    const page = await shared.signedIn();
    const isFocused = (target) =>
      target.evaluate((element) => element === element.ownerDocument.activeElement);
    async function tabTo(target) {
      await target.waitFor();
      for (let presses = 0; !(await isFocused(target)); presses++) {
        expect(presses).toBeLessThan(12);
        await page.keyboard.press('Tab');
      }
    }
    await page.open('/clients');

    await tabTo(button(page, 'Skip to content'));
    await page.keyboard.press('Enter');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await eventually(async () => expect(await isFocused(field(page, 'Name'))).toBe(true));
    await page.keyboard.type('Front desk\n');
    await eventually(async () => expect(await isFocused(button(page, 'Copy'))).toBe(true));
    await page.keyboard.press('Escape');
    await eventually(async () => expect(await isFocused(button(page, 'Add client'))).toBe(true));

    await page.keyboard.type('/front');
    await page.waitForURL(/search=front$/);
    await tabTo(link(page, 'Front desk'));
    await page.keyboard.press('Enter');
    await textBecomes(page.locator('h1'), ['Front desk']);
  });

  test('a hidden tab asks for nothing, and an outage is named and outlived', async () => {
    await shared.workspace.register('Front desk');
    const page = await shared.signedIn('read');
    await page.clock.install();
    await page.open('/clients');
    await see(page, 'Front desk');
    const setVisibility = (state) =>
      page.evaluate(`Object.defineProperty(document, 'visibilityState', { value: '${state}', configurable: true });
        document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))`);

    await setVisibility('hidden');
    await page.evaluate(
      `{ const send = fetch; window.calls = 0; window.fetch = (...all) => (calls++, send(...all)); }`,
    );
    await page.clock.runFor(120_000);
    expect(await page.evaluate('calls')).toBe(0);

    shared.expectedFailures.push(/ERR_INTERNET_DISCONNECTED/);
    await page.context().setOffline(true);
    await setVisibility('visible');
    await see(page, 'Not updated since');
    expect(await page.evaluate('calls')).toBeGreaterThan(0);
    expect(await link(page, 'Front desk').count()).toBe(1);

    await shared.workspace.register('Back office');
    await page.context().setOffline(false);
    await see(page, 'Back office');
    await textBecomes(page.locator('.notice'), []);
  });
});
