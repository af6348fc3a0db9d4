import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { parsePs } from './process-table.ts';
import { endProcessTree, traceOf, treeOf } from './process-tree.ts';

test('a process is ended by its trace, and never for having the same pid', async () => {
  const began = Date.now();
  const child = spawn('sleep', ['300'], { detached: true });
  const exited = once(child, 'exit');
  const trace = traceOf(child.pid, began);

  await endProcessTree('job', {
    ...trace,
    startedFrom: trace.startedFrom - 9000,
    startedTo: trace.startedTo - 9000,
  });
  await endProcessTree('job', { ...trace, bootId: 'an earlier boot' });
  expect(child.signalCode).toBeNull();

  await endProcessTree('job', trace);
  expect(await exited).toEqual([null, 'SIGTERM']);
});

test("on Windows a dead command's orphans are found, and not those of its pid's next owner", () => {
  const table = [
    { pid: 100, parent: 4, started: 9000 },
    { pid: 101, parent: 100, started: 9500 },
    { pid: 102, parent: 100, started: 500 },
    { pid: 200, parent: 100, started: 1500 },
    { pid: 201, parent: 200, started: 9900 },
    { pid: 202, parent: 200, started: 700 },
  ];
  const trace = { pid: 100, startedFrom: 1000, startedTo: 1100, heldUntil: 5000 };
  expect(treeOf(table, 'job', trace).map(({ pid }) => pid)).toEqual([200, 201]);
});

test("macOS's process listing is read with its job ids, and without zombies", () => {
  const listing = [
    '  501     1   501 Ss   Fri Jan  2 03:04:05 2026     /usr/bin/my robot HOME=/Users/a KARMA_JOB_ID=j-1 TERM=x',
    '  502   501   501 Z    Fri Jan  2 03:04:06 2026     (sleep)',
  ];
  expect(parsePs(listing.join('\n'))).toEqual([
    { pid: 501, parent: 1, group: 501, started: Date.parse('2026-01-02T03:04:05Z'), jobId: 'j-1' },
  ]);
});
