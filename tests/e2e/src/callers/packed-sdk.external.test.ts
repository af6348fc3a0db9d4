import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { sharedStack } from '@karma-rpa/testkit';
import { run, Sandbox } from '../deploy/programs.ts';
import { examplesIn } from './doc-examples.ts';
import { erp, ORDER } from './erp.ts';
import { INSTALL_TIMEOUT_MS, installPacked } from './packing.ts';
import { TerminalUser } from './terminal-user.ts';

const shared = sharedStack();

describe('the packed SDK', () => {
  let project;
  beforeAll(async () => {
    project = shared.stack.own(new Sandbox()).dir;
    await installPacked('sdk', project);
  }, INSTALL_TIMEOUT_MS);

  test("the manual's example runs one job, and is refused a blocked capability", async () => {
    const machine = await erp(shared.workspace);
    writeFileSync(join(project, 'order.mjs'), examplesIn('docs/workflows.md').sdk);
    const order = () =>
      new TerminalUser(shared).shell('node order.mjs', { cwd: project, env: { CLIENT: machine.clientId } });

    expect(await order()).toBe("Ordered: { ordered: { sku: 'BOLT-M8', qty: 40 } }\n");
    await machine.block();
    expect(await order()).toBe('Nothing was ordered: capability_not_approved\n');
    expect(machine.offers.map(({ input }) => input)).toEqual([ORDER]);
  });

  test("the manual's example queues a pool's job and cancels it", async () => {
    const machine = await erp(shared.workspace);
    await shared.workspace
      .api()
      .ok('PATCH', `/clients/${machine.clientId}`, { labels: ['purchasing'], paused: true });
    writeFileSync(join(project, 'queue.mjs'), examplesIn('docs/workflows.md')['sdk-queue']);

    expect(await new TerminalUser(shared).shell('node queue.mjs', { cwd: project })).toBe(
      'queued with 1 in the queue\ncancelled before it ran\n',
    );
    expect(machine.offers).toEqual([]);
  });

  test('its declarations stand alone and keep their promises, and it brings nothing of the server', async () => {
    copyFileSync('tests/e2e/src/callers/type-promises.ts', join(project, 'promises.mts'));
    const options = '--noEmit --strict --module nodenext --target es2023 --types node promises.mts'.split(
      ' ',
    );

    expect(
      await run(process.execPath, [resolve('node_modules/typescript/bin/tsc'), ...options], { cwd: project }),
    ).toBe('');
    expect(readdirSync(join(project, 'node_modules/@karma-rpa'))).toEqual(['sdk']);
    const installed = readdirSync(join(project, 'node_modules'));
    expect(installed.filter((name) => /^(pg|ioredis|typeorm|express|socket\.io)/.test(name))).toEqual([]);
  });
});
