import { eventually, sharedStack, SYSTEM_PYTHON } from '@karma-rpa/testkit';
import { erp, ORDERING } from './erp.ts';
import { TerminalUser } from './terminal-user.ts';

const shared = sharedStack();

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
