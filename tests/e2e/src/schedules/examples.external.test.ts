// The examples of docs/schedules.md, docs/callbacks.md and docs/cli.md, and a real restore.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { eventually, reservePorts, sharedStack, tool } from '@karma-rpa/testkit';
import { QUICK_ALERTS } from '../alerts/receiver.ts';
import { examplesIn } from '../callers/doc-examples.ts';
import { TerminalUser } from '../callers/terminal-user.ts';
import { makeDue, scheduleOf, ticksBecome } from './scene.ts';

const shared = sharedStack({
  notifiers: 1,
  env: { ...QUICK_ALERTS, KARMA_ALLOWED_PRIVATE_RANGES: '127.0.0.1/32' },
});

test("a schedule is made and managed from a shell, and the docs' receiver verifies its callback", async () => {
  const { stack, workspace } = shared;
  const user = new TerminalUser(shared);
  const machine = await workspace.machine({
    capabilities: [{ name: 'close_period' }, { name: 'fetch_rates' }],
    onJob: ({ jobId, ack }, self) => (ack({ accepted: true }), self.finish(jobId)),
  });
  await workspace
    .api()
    .ok('PATCH', `/clients/${machine.clientId}`, { name: 'Front desk', labels: ['finance'] });
  const printed = await user.shell(examplesIn('docs/schedules.md').create);
  expect(printed).toMatch(
    /On the last day of the month at 18:00[^]*18:00 CES?T[^]*\{"ledger":"0042"\}[^]*Run by hand/,
  );

  const { port } = stack.own(await reservePorts());
  const env = {
    PORT: String(port),
    CALLBACK_SECRET: JSON.parse(await user.shell('karma-rpa callbacks secret --json')).signingSecret,
  };
  const receiver = user.spawn(
    process.execPath,
    ['--input-type=module', '-e', examplesIn('docs/callbacks.md').receiver],
    { env, cwd: resolve('tests/e2e') },
  );
  stack.own({ close: () => receiver.child.kill() });
  const edited = await user.shell(
    `karma-rpa schedules edit 'month-end CLOSE' --at 19:30 --callback-url http://127.0.0.1:${port}/ --json`,
  );
  expect(JSON.parse(edited)).toMatchObject({
    cron: '30 19 L * *',
    timeZone: 'Europe/Berlin',
    input: { ledger: '0042' },
  });
  const { jobId } = JSON.parse(await user.shell('karma-rpa schedules run "Month-end close" --json'));
  await eventually(() => expect(receiver.output.stdout).toMatch(/job.ended Month-end close succeeded/));
  await eventually(async () =>
    expect(await user.shell(`karma-rpa callbacks list --job ${jobId}`)).toMatch(/delivered at/),
  );
  expect(await user.shell(`karma-rpa jobs status ${jobId}`)).toMatch(/Callback +job.ended delivered/);

  await user.shell('karma-rpa schedules delete "Month-end close"');
  user.write('rates.json', '{"base":"EUR"}');
  const lines = readFileSync('docs/cli.md', 'utf8').match(/^karma-rpa (schedules|callbacks) .*$/gm);
  expect(await user.shell(lines.join('\n'), { env: { JOB: jobId } })).toMatch(
    /Rates .* paused[^]*Run by hand[^]*Deleted[^]*delivered at[^]*None has failed[^]*Earlier one signs until/,
  );
  expect((await workspace.api().ok('GET', '/schedules')).items).toMatchObject([{ cron: '30 19 L * *' }]);
});

test('a tick that ran after the backup does not run again after the restore', async () => {
  const { stack, workspace } = shared;
  const [api, machine] = [workspace.api(), await workspace.machine()];
  const { id } = await api.ok('POST', '/schedules', scheduleOf(machine));
  const dump = join(stack.options.dir, 'dispatch.dump');
  const postgres = (program, ...args) => promisify(execFile)(tool(program), args);
  const [dispatch] = stack.dispatchers;

  await dispatch.stop('SIGKILL');
  await makeDue(stack, id);
  await postgres('pg_dump', '--format=custom', '--schema=dispatch', `--file=${dump}`, stack.databaseUrl);
  await dispatch.start();
  await ticksBecome(api, id, [{ outcome: 'started', jobStatus: 'succeeded' }]);

  await dispatch.stop('SIGKILL');
  await stack.sql('DROP SCHEMA dispatch CASCADE');
  await postgres('pg_restore', '--single-transaction', '--no-owner', `--dbname=${stack.databaseUrl}`, dump);
  await dispatch.start();
  await ticksBecome(api, id, [{ outcome: 'restored' }]);
  await makeDue(stack, id);
  await ticksBecome(api, id, [{ outcome: 'started', jobStatus: 'succeeded' }, { outcome: 'restored' }]);
  expect(machine.offers).toHaveLength(2);
});
