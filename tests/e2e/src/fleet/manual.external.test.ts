import { sharedStack } from '@karma-rpa/testkit';
import { examplesIn } from '../callers/doc-examples.ts';
import { TerminalUser } from '../callers/terminal-user.ts';
import { payScene } from './scene.ts';
import { FLEET_STACK } from './stacks.ts';

const shared = sharedStack(FLEET_STACK);

test("the fleet manual's examples do what they say", async () => {
  const { api, member, shown } = await payScene(shared);
  const machines = [];
  for (const name of ['Front desk', 'Kiosk', 'pc-1', 'pc-2']) {
    const machine = await member(['floor-2'], { name: 'file_invoice' });
    await api.ok('PATCH', `/clients/${machine.clientId}`, { name });
    machines.push(machine);
  }
  await api.ok('POST', `/clients/${machines[3].clientId}/revoke`);
  const env = { DEFINITION: (await shown(machines[0])).definitionHash };
  const [user, examples] = [new TerminalUser(shared), examplesIn('docs/fleet.md')];
  const run = (name) => user.shell(examples[name], { env });

  expect((await run('bulk')).match(/(?<=^(?:Changed|To change) +)\d/gm).join(' ')).toBe('1 3 1 1 2 2 4 1');
  expect((await run('pool-approval')).match(/(?<=^Decision +)\w+/gm)).toEqual([
    'approved',
    'approved',
    'blocked',
    'none',
  ]);
  expect(await run('capabilities')).toMatch(
    /^file_invoice +1 +3 +1 +1 +1 +invoicing[^]*^file_invoice +1 +1 +0 +0 +1 [^]*^Offered by +Front desk, Kiosk, pc-1$/m,
  );
});
