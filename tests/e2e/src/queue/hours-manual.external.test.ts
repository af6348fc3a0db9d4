import { sharedStack } from '@karma-rpa/testkit';
import { examplesIn } from '../callers/doc-examples.ts';
import { TerminalUser } from '../callers/terminal-user.ts';
import { change } from './scene.ts';

const shared = sharedStack();

test("the manual's commands for opening hours do what they say", async () => {
  const { workspace } = shared;
  await change(workspace, await workspace.machine(), { labels: ['invoicing'] });
  await workspace.api().ok('POST', '/resources', { name: 'Tax portal', capabilities: ['echo'] });

  expect(await new TerminalUser(shared).shell(examplesIn('docs/queue.md').hours)).toMatch(
    /^pool invoicing +Mon–Fri 08:00–18:00 +Europe\/Berlin +2 .*\nresource Tax portal +Mon–Sat 06:00–22:00; Sun 10:00–16:00/m,
  );
  expect((await workspace.api().ok('GET', '/hours')).items).toMatchObject([{ name: 'Tax portal' }]);
});
