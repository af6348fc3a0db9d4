import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, sharedStack, SYSTEM_PYTHON } from '@karma-rpa/testkit';
import { examplesIn } from './doc-examples.ts';
import { erp, ORDERING } from './erp.ts';
import { TerminalUser } from './terminal-user.ts';

const shared = sharedStack();
const idIn = (text) => /^Batch +(\S+)$/m.exec(text)[1];

test('the walk-through does what it says', async () => {
  const machine = await erp(shared.workspace, { name: 'Demo machine' });
  const user = new TerminalUser(shared);
  const examples = examplesIn('docs/month-end.md');
  const sample = readFileSync('examples/month-end/orders.csv', 'utf8');
  const entered = () => machine.offers.map(({ input }) => input.sku);
  user.write('orders.csv', sample);
  await user.shell(examples.pool);

  const checked = await user.spawn('sh', ['-c', examples.check]);
  expect(checked.code).toBe(1);
  expect(checked.stderr).toMatch(
    /^C +Quantity +qty +integer[^]*"sku":"0042"[^]*^6 +PO-4710 .*a dozen[^]*--skip-bad-rows/m,
  );
  expect(entered()).toEqual([]);

  const BATCH = idIn(await user.shell(examples.run));
  expect(entered()).toEqual(['BOLT-M8', '0042', 'WASHER-8', 'BOLT-M10']);

  const results = await user.shell(examples.results, { env: { BATCH } });
  expect(results).toMatch(
    /finished +4\/4[^]*5: 4 succeeded, 1 bad[^]*^6 +PO-4710 +invalid[^]*^PO-4710;NUT-M8;a dozen;Anna Müller;[^]*PO-4711/m,
  );
  expect(readFileSync(join(user.dir, 'results.xlsx'), 'latin1')).toMatch(/^PK/);

  user.write('orders.csv', sample.replace('a dozen', '12'));
  expect(await user.shell(examples.corrected)).toMatch(/5: 1 succeeded, 4 skipped/);
  expect(entered().slice(4)).toEqual(['NUT-M8']);

  const april = idIn(await user.shell(examples.april));
  expect(await user.shell(examples.steer, { env: { BATCH: april } })).toMatch(
    /Status +paused[^]*Status +running[^]*5 cancelled[^]*Retrying 5 rows[^]*5: 5 succeeded/,
  );
  expect(entered()).toHaveLength(10);
});

test('on a terminal, a batch is shown first, runs only after a yes, and has a bar', async () => {
  const machine = await erp(shared.workspace, { holdOrders: true });
  const user = new TerminalUser(shared);
  user.write('orders.csv', 'SKU,Qty\n0042,1\nNUT,2\n');
  const args = [
    'batches',
    'run',
    'orders.csv',
    '--client',
    'Front desk',
    '--capability',
    ORDERING.name,
    '--wait',
  ];
  const answering = (input) =>
    user.spawn(SYSTEM_PYTHON, ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', 'karma-rpa', ...args], {
      env: { TERM: 'xterm', CI: undefined },
      input,
    });

  expect((await answering('\n')).stdout).toMatch(/"sku":"0042"[^]*Run 2 rows\?[^]*No row has run/);
  expect((await shared.workspace.api().ok('GET', '/batches')).items).toEqual([]);

  const running = answering('y\n');
  await machine.finish((await machine.offer(0)).jobId);
  await eventually(() => expect(running.output.stdout).toContain('[##########----------] 50% 1 of 2'));
  await machine.finish((await machine.offer(1)).jobId);
  expect((await running).stdout.split('\u001b[?25h').at(-1)).toMatch(/Rows +2: 2 succeeded/);
});
