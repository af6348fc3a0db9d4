import { readdirSync, readFileSync } from 'node:fs';
import { createProgram } from './program.ts';

const manual = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => readFileSync(`docs/${name}`, 'utf8'))
  .join('\n');

function leaves(command, path = command.name()) {
  if (command.commands.length === 0) return [[path, command]];
  return command.commands.flatMap((child) => leaves(child, `${path} ${child.name()}`));
}
const commands = leaves(createProgram());

test('the manual has every command', () => {
  expect(commands.map(([path]) => path).filter((path) => !manual.includes(path))).toEqual([]);
});

test("each workspace command's --help has examples, and they are the manual's, which are run", () => {
  const remote = commands.filter(([, { options }]) => options.some(({ long }) => long === '--api-key'));
  expect(remote.length).toBeGreaterThan(15);

  for (const [path, command] of remote) {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    const examples = help.split('Examples:\n')[1].trim().split(/\n */);
    expect(examples.filter((line) => !line.startsWith(path) || !manual.includes(line))).toEqual([]);
  }
});
