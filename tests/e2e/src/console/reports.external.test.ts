import { readFileSync } from 'node:fs';
import { eventually } from '@karma-rpa/testkit';
import { numbered, runningJob } from '../reports/machine-calls.ts';
import { button, field, hold, see, seriousFindings, sharedConsole } from './browser.ts';

const MARKUP = '<img src=x onerror=alert(1)>';

const shared = sharedConsole();

describe('progress and files', () => {
  test("a job's page and the run page follow its progress and log as text, and show and save its files", async () => {
    const { machine, jobId, report, attach } = await runningJob(shared.workspace);
    const page = await shared.signedIn('write');
    await page.open(`/jobs/${jobId}`);
    await see(page, 'The machine is running the job');
    expect(await page.getByRole('heading', { name: /Progress|Files/ }).count()).toBe(0);
    const screenshot = await page.screenshot();

    await report({ percent: 40, message: 'Filling in the form', lines: numbered(600) });
    await see(page, 'Filling in the form');
    await attach('screen.png', screenshot);
    await attach('page.html', MARKUP);
    await attach('scan.pdf', Buffer.alloc(2 * 1024 * 1024));
    await report({ percent: 100, message: 'Done', lines: [MARKUP], offset: 612 });
    await machine.finish(jobId);

    for (const path of [undefined, `/clients/${machine.clientId}/run?capability=hold&job=${jobId}`]) {
      if (path) await page.open(path);
      await see(page, 'The job succeeded');
      await eventually(async () =>
        expect(await field(page, 'Log').locator('span').allInnerTexts()).toEqual([
          ...numbered(600),
          '12 lines dropped',
          MARKUP,
        ]),
      );
      await see(page.locator('.notice', { hasText: 'filled their quota' }), 'scan.pdf');
      const image = page.getByRole('img', { name: 'screen.png' });
      await eventually(async () => expect(await image.evaluate((each) => each.naturalWidth)).toBe(1280));
    }
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download page.html').click(),
    ]);
    expect([download.suggestedFilename(), readFileSync(await download.path(), 'utf8')]).toEqual([
      'page.html',
      MARKUP,
    ]);
    expect(await seriousFindings(page)).toEqual([]);
  });

  test('the run form sends a job only with all its files, and keeps them for the next run', async () => {
    const machine = await shared.workspace.machine({ features: ['files'] });
    const page = await shared.signedIn('write');
    await page.open(`/clients/${machine.clientId}/run?capability=echo`);
    const file = (name) => ({ name, mimeType: 'application/pdf', buffer: Buffer.from(`%PDF ${name}`) });
    const upload = await hold(page, /\/files\?/);

    await field(page, 'Files').setInputFiles([file('Büro.pdf'), file('NUL.pdf')]);
    await see(page, 'a device on Windows');
    await button(page, 'Run').click();
    await button(page, 'Remove NUL.pdf').click();
    await button(page, 'Run').click();
    await upload.deliver();
    await page.getByText('Uploading…').waitFor({ state: 'detached' });
    expect(machine.offers).toEqual([]);
    await button(page, 'Run').click();
    await see(page, 'The job succeeded');
    await page.reload();
    await button(page, 'Run as a new job').click();

    const { jobId } = await machine.offer(1);
    expect(machine.offers.map(({ files }) => files)).toMatchObject(Array(2).fill([{ name: 'Büro.pdf' }]));
    expect(await seriousFindings(page)).toEqual([]);
    await page.open(`/jobs/${jobId}`);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download Büro.pdf').click(),
    ]);
    expect(readFileSync(await download.path(), 'utf8')).toBe('%PDF Büro.pdf');
  });
});
