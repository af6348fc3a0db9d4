import { job, times } from '../jobs/scene.ts';
import { change, member, POOL, poolJob } from '../queue/scene.ts';
import { button, dialog, field, link, see, sharedConsole, textBecomes } from './browser.ts';

const shared = sharedConsole();

describe('pools, the queue and cancel', () => {
  async function cancelJob(page) {
    await button(page, 'Cancel job').click();
    await button(dialog(page), 'Cancel job').click();
  }

  test('a job is sent to a pool, waits in the queue, starts, and is stopped', async () => {
    const { workspace } = shared;
    const machine = await member(workspace, { features: ['cancel'] });
    await change(workspace, machine, { paused: true });
    const page = await shared.signedIn('write');
    await page.open(`/clients/${machine.clientId}/run?capability=hold`);

    await field(page, 'Run on').selectOption(POOL);
    await field(page, 'Queue time').selectOption('1 hour');
    await field(page, 'Priority').fill('7');
    await field(page, 'Max Wait (seconds)').fill('600');
    await button(page, 'Run').click();
    await see(page, 'The job is in the queue');
    await link(page, 'Open job').click();
    await see(page, 'None yet');
    await change(workspace, machine, { paused: false });
    await see(page, 'The machine is running the job');
    const { jobId } = await machine.offer();
    expect(await workspace.caller().getJob(jobId)).toMatchObject({ pool: POOL, priority: 7 });

    await cancelJob(page);
    await see(page, 'A cancel was requested');
    await machine.finish(jobId, { success: false, cancelled: true });

    await see(page, 'may have done part of the work');
    await textBecomes(page.locator('.timeline b'), [
      ...['Created', 'Offered to the machine', 'Accepted by the machine'],
      ...['Cancel requested', 'Cancelled'].map((step) => expect.stringMatching(`^${step} by \\S`)),
    ]);
    expect(await button(page, 'Cancel job').count()).toBe(0);
  });

  test('a client that cannot cancel is not said to stop', async () => {
    const machine = await shared.workspace.machine();
    const { jobId } = await shared.workspace.caller().dispatchJob(job(machine, 'hold'));
    const page = await shared.signedIn('write');
    await page.open(`/jobs/${jobId}`);

    await cancelJob(page);
    await see(dialog(page), 'This client cannot cancel');
    await button(dialog(page), 'Close').click();

    await see(page, 'The machine is running the job');
    expect(await page.getByText(/cancel (was )?requested/i).count()).toBe(0);
  });

  test("the queue leads to a line's jobs, and Cancel all ends only those", async () => {
    const { workspace } = shared;
    const machine = await member(workspace);
    await change(workspace, machine, { paused: true });
    const send = (request) => workspace.caller().dispatchJob({ ...request, queueSeconds: 600 });
    await times(3, () => send(poolJob('echo')));
    const { jobId } = await send(job(machine, 'echo'));
    const reader = await shared.signedIn('read');
    await reader.open('/queue');
    await see(reader, '3 jobs');
    expect(await button(reader, 'Cancel all').count()).toBe(0);
    await link(reader, 'echo').first().click();
    await textBecomes(reader.locator('td.lead .hint'), Array(3).fill(`pool ${POOL}`));
    expect(await field(reader, 'Pool').inputValue()).toBe(POOL);

    const page = await shared.signedIn('write');
    await page.open('/queue');
    await button(page, 'Cancel all').first().click();
    await button(dialog(page), 'Cancel all').click();
    await see(page, 'Cancelled 3 queued jobs');
    await textBecomes(page.locator('td.lead .hint'), ['Test machine', 'The client is paused.']);

    await page.open(`/jobs/${jobId}`);
    await cancelJob(page);
    await see(page, 'It did not run.');
    await link(page, 'Queue').click();
    await see(page, 'No job is queued');
  });

  test('a refusal after an attempt that got no answer is not taken for "nothing ran"', async () => {
    const machine = await shared.workspace.machine();
    await change(shared.workspace, machine, { paused: true });
    const page = await shared.signedIn('write');
    await page.open(`/clients/${machine.clientId}/run?capability=echo`);
    shared.expectedFailures.push(/ERR_FAILED|status of 409/);
    await page.route(/\/jobs$/, (route) => route.abort(), { times: 1 });

    await button(page, 'Run').click();
    await button(page, 'Retry safely').click();

    await see(page, 'The client is paused');
    await see(page, 'the job may have run');
  });
});
