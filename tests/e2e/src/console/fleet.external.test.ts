import { randomUUID } from 'node:crypto';
import { Api } from '@karma-rpa/testkit';
import {
  button,
  dialog,
  field,
  link,
  loaded,
  see,
  seriousFindings,
  sharedConsole,
  textBecomes,
} from './browser.ts';

const row = (page, name) => page.getByRole('row', { name });

const shared = sharedConsole();

describe('pools, resources and enrolment keys', () => {
  test('a client is labelled and paused, by itself and with its pool, and the list finds it', async () => {
    const { clientId } = await shared.workspace.machine();
    await shared.workspace.register('Elsewhere');
    const read = () => shared.workspace.api().ok('GET', `/clients/${clientId}`);
    const page = await shared.signedIn();
    await page.open(`/clients/${clientId}`);

    await button(page, 'Edit labels').click();
    await field(page, 'Labels').fill(' A/R & tax \n\nfloor-2');
    await button(page, 'Save').click();
    await button(page, 'Pause').click();
    await field(page, 'Note').fill('New disk');
    expect(await seriousFindings(page)).toEqual([]);
    await button(page, 'Pause client').click();
    await see(page, /By itself, since .*: New disk/);

    await link(page, 'Pools').click();
    await button(page, 'Pause A/R & tax').click();
    await field(page, 'Note').fill('Patch night');
    await button(page, 'Pause pool').click();
    await row(page, /A\/R & tax .*Paused just now: Patch night/).waitFor();
    await link(page, 'A/R & tax').click();
    await textBecomes(page.locator('tbody td:nth-child(2) a:first-child'), ['Test machine']);
    await field(page, 'Pool').selectOption('');
    await link(page, 'Elsewhere').waitFor();
    await field(page, 'Only paused').check();
    await textBecomes(page.locator('tbody td:nth-child(2) a:first-child'), ['Test machine']);

    await link(page, 'Test machine').click();
    await button(page, 'Resume').click();
    await button(page, 'Resume client').click();
    await button(page, 'Pause').waitFor();
    expect(await read()).toMatchObject({ labels: ['A/R & tax', 'floor-2'], pauses: [{ pool: 'A/R & tax' }] });
    await link(page.getByRole('status'), 'A/R & tax').click();
    await button(page, 'Resume A/R & tax').click();
    await button(page, 'Resume pool').click();
    await see(page, '1 of 1 available');
  });

  test('a resource is defined, shows its use beside the queue, and only admins can change anything', async () => {
    const api = shared.workspace.api();
    const { clientId } = await shared.workspace.machine({ limits: { maxConcurrentJobs: 5 } });
    await api.ok('PATCH', `/clients/${clientId}`, { labels: ['tax'] });
    const page = await shared.signedIn();
    await page.open('/pools');

    await button(page, 'New resource').click();
    await field(page, 'Name').fill('Tax portal');
    await field(page, 'Capabilities').fill('hold');
    expect(await seriousFindings(page)).toEqual([]);
    await field(page, 'Seats').fill('1');
    await button(page, 'Create resource').click();
    await see(page, '0 of 1 in use');
    for (const target of [{ pool: 'tax' }, { pool: 'tax' }, { pool: 'tax' }, { clientId }])
      await api.ok('POST', '/jobs', { ...target, capability: 'hold', queueSeconds: 600 });
    await see(page, '1 of 1 in use');
    await link(page, '2 queued').waitFor();

    const reader = await shared.signedIn('read');
    await reader.open('/pools');
    await see(reader, '1 of 1 in use');
    await loaded(reader);
    expect(await reader.locator('main button').count()).toBe(0);
    await reader.close();

    await button(page, 'Edit Tax portal').click();
    await field(page, 'Seats').fill('4');
    await button(page, 'Save').click();
    await see(page, '4 of 4 in use');
    shared.expectedFailures.push(/status of 404.*\/use$/);
    await button(page, 'Delete Tax portal').click();
    await button(dialog(page), 'Delete').click();
    await see(page, 'No shared resources');
  });

  test('“Add client” leads to an enrolment key, which is shown once, counts its uses and is revoked', async () => {
    const page = await shared.signedIn();
    await page.open('/clients');
    await button(page, 'Add client').click();
    await link(page, 'Use an enrolment key').click();

    await button(page, 'New enrolment key').click();
    await field(page, 'Name').fill('Desktops');
    await field(page, 'Machines').fill('40');
    await field(page, 'Labels').fill('tax');
    await field(page, 'Capabilities to approve').fill('file_return');
    const findings = await seriousFindings(page);
    await button(page, 'Create key').click();
    const enrolmentKey = await field(dialog(page), 'Enrolment key').locator('code').innerText();
    await see(page, `karma-rpa-client.exe setup ${shared.stack.url}`);
    expect([...findings, ...(await seriousFindings(page))]).toEqual([]);
    await button(page, 'Done').click();

    const enrol = () =>
      new Api(shared.stack.url).call('POST', '/enrolments', {
        enrolmentKey,
        nonce: randomUUID(),
        name: 'desk',
      });
    await enrol();
    await row(page, /Desktops tax Approves file_return Active 1 of 40/).waitFor();
    expect(await page.content()).not.toContain(enrolmentKey);
    await button(page, 'Revoke Desktops').click();
    await button(dialog(page), 'Revoke').click();
    await see(page, /^Revoked$/);
    expect(await enrol()).toMatchObject({ reason: 'enrolment_key_revoked' });

    await link(page, 'Audit log').click();
    await row(page, /Enrolment key used Desktops/).waitFor();
  });
});
