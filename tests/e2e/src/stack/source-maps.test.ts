import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import { cleanEnvironment, ENTRY, eventually, sharedStack } from '@karma-rpa/testkit';

const shared = sharedStack();

const lineOf = (file, line) => readFileSync(file, 'utf8').split('\n')[line - 1];
const placeIn = (trace, folder) => new RegExp(`(${folder}/src/\\S+\\.ts):(\\d+):\\d+`).exec(trace).slice(1);

test("a service's logged error names the TypeScript file and line", async () => {
  const { stack, workspace } = shared;
  await stack.sql('ALTER TABLE registry.api_keys RENAME TO hidden');
  await workspace
    .api()
    .call('GET', '/keys')
    .finally(() => stack.sql('ALTER TABLE registry.hidden RENAME TO api_keys'));

  const { err } = await eventually(() => JSON.parse(/^.*api_keys.*"stack".*$/m.exec(stack.logs())[0]));
  expect(err.stack).not.toContain('/dist/');
  expect(lineOf(...placeIn(err.stack, 'services/registry'))).toContain('await');
});

test("so does the command's crash", () => {
  const { status, stderr } = spawnSync(process.execPath, [ENTRY, 'start', '--dir', 'package.json/data'], {
    env: cleanEnvironment(),
    encoding: 'utf8',
  });

  expect(status).toBe(1);
  expect(lineOf(...placeIn(stderr, 'packages/cli'))).toContain('mkdirSync(');
});

test("the console's script names a map, which leads a browser's tools to the file and line", async () => {
  const get = async (path) => (await fetch(new URL(path, `${shared.stack.url}/assets/`))).text();
  const script = await get(/<script[^>]* src="(.+?)"/.exec(await get('/'))[1]);
  const map = new SourceMap(JSON.parse(await get(/sourceMappingURL=(\S+)\s*$/.exec(script)[1])));

  const before = script.slice(0, script.indexOf('meta[property=csp-nonce]')).split('\n');
  const { fileName, lineNumber } = map.findOrigin(before.length, before.at(-1).length + 1);
  expect(lineOf(join('packages/console/dist/assets', fileName), lineNumber)).toContain('csp-nonce');
});
