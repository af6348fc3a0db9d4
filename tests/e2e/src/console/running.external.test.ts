import { eventually } from '@karma-rpa/testkit';
import { job, jobBecomes, passTime, RUNNING } from '../jobs/scene.ts';
import { button, closed, dialog, field, link, see, sharedConsole, textBecomes } from './browser.ts';

const shared = sharedConsole();

describe('running and reviewing jobs', () => {
  async function openRun(machine, capability, permission = 'write') {
    const page = await shared.signedIn(permission);
    await page.open(`/clients/${machine.clientId}/run?capability=${capability}`);
    return page;
  }

  test('numbers go out and come back digit for digit, from the form and from raw JSON', async () => {
    const inputSchema = { type: 'object', properties: { account: { type: 'integer' } } };
    const machine = await shared.workspace.machine({ capabilities: [{ name: 'hold', inputSchema }] });
    const received = [];
    machine.socket.io.engine.on('data', (text) => received.push(text));
    const page = await openRun(machine, 'hold');

    await field(page, 'account (optional)').fill('1234567890123456789');
    await button(page, 'Run').dblclick();
    await see(page, 'The machine is running the job');
    const { jobId } = await machine.offer();
    machine.socket.io.engine.write(
      `2["rpa:job:result",{"jobId":"${jobId}","success":true,"output":{"b":9007199254740993,"1":1.10}}]`,
    );
    await textBecomes(field(page, 'Output'), ['{\n  "b": 9007199254740993,\n  "1": 1.10\n}']);

    await button(page, 'JSON').click();
    await field(page, 'Input as JSON').fill('{"price": 0.1000000000000000055,');
    await button(page, 'Run as a new job').click();
    await see(page, 'The input is not valid JSON');
    await field(page, 'Input as JSON').fill('{"price": 0.1000000000000000055}');
    await button(page, 'Run as a new job').click();
    await machine.offer(1);
    await see(page, 'The machine is running the job');
    await link(page, 'Open job').click();

    await textBecomes(page.locator('pre'), ['{\n  "price": 0.1000000000000000055\n}']);
    await see(page, page.member.email);
    expect(received.filter((text) => text.includes('rpa:job:dispatch'))).toEqual([
      expect.stringContaining('{"account":1234567890123456789}'),
      expect.stringContaining('{"price": 0.1000000000000000055}'),
    ]);
  });

  test('a job in doubt needs a look, until an admin checks it, and again when its result comes', async () => {
    const { stack, workspace } = shared;
    const machine = await workspace.machine();
    const page = await openRun(machine, 'hold', 'admin');
    await field(page, 'Max Wait (seconds)').fill('600');
    await button(page, 'Run').click();
    const { jobId } = await machine.offer();
    await jobBecomes(workspace.caller(), jobId, { status: RUNNING });
    await passTime(stack, machine, 601);
    await see(page, 'It may have run');

    await page.getByRole('link', { name: /^Needs a look/ }).click();
    await button(page, 'Release slot').click();
    await button(dialog(page), 'Release slot').click();
    await closed(page);
    await button(page, 'Mark as checked').click();
    await dialog(page).getByRole('textbox').fill('No such order in the ERP');
    await button(dialog(page), 'Mark as checked').click();
    await see(page, 'Nothing needs a look');

    await machine.finish(jobId, { output: { order: 4411 }, cost: { total: 2.5, billed: 2 } });
    await see(page, 'Succeeded late');
    await link(page, 'hold').click();
    await textBecomes(page.locator('.timeline b'), [
      ...['Created', 'Accepted by the machine', 'Timed out'],
      ...[
        expect.stringMatching(/^Slot released by \S/),
        expect.stringMatching(/^Checked by \S/),
        'A late result came',
      ],
    ]);
    await see(page, 'No such order in the ERP');
    await see(page, '2.5 in total, 2 billed');
    expect(await field(page, 'Late output').innerText()).toContain('4411');
  });

  test('jobs are filtered by capability, reason and time, and new ones appear by themselves', async () => {
    const machine = await shared.workspace.machine();
    const caller = shared.workspace.caller();
    await caller.runJob(job(machine, 'echo'));
    await passTime(shared.stack, machine, 40 * 86_400);
    const page = await shared.signedIn('read');
    const rows = page.locator('tbody a');
    await page.open('/jobs');
    await textBecomes(rows, ['echo']);

    const { jobId } = await caller.dispatchJob(job(machine, 'hold'));
    await machine.finish(jobId, { success: false, error: 'The ERP is locked' });
    await textBecomes(rows, ['hold', 'echo']);

    const lastWeek = new Date(Date.now() - 7 * 86_400_000).toISOString().slice(0, 10);
    for (const [setFilter, expected] of [
      [() => field(page, 'Capability').fill('echo'), 'echo'],
      [() => field(page, 'Reason').selectOption('capability_failed'), 'hold'],
      [() => field(page, 'To').fill(lastWeek), 'echo'],
      [() => field(page, 'From').fill(lastWeek), 'hold'],
    ]) {
      await setFilter();
      await textBecomes(rows, [expected]);
      await link(page, 'Clear filters').click();
      await eventually(async () => expect(await rows.count()).toBe(2));
    }
  });

  test('a date alone stands for its whole day in the browser’s time zone, and half a date says so', async () => {
    const page = await shared.signedIn('read', { locale: 'en-US', timezoneId: 'Europe/Berlin' });
    const range = () => Object.fromEntries(new URL(page.url()).searchParams);
    await page.open('/jobs');

    await field(page, 'From').pressSequentially('0329');
    await page.locator('h1').click();
    await see(page, 'Complete the date');
    await field(page, 'From').pressSequentially('03292026');
    await field(page, 'To').fill('2026-03-29');
    // The clocks go forward on that day.
    expect(range()).toEqual({ since: '2026-03-28T23:00:00.000Z', until: '2026-03-29T22:00:00.000Z' });
    await page.reload();
    expect(await field(page, 'To').inputValue()).toBe('2026-03-29');
    await field(page, 'To time').fill('14:30');
    expect(range().until).toBe('2026-03-29T12:30:00.000Z');
  });
});
