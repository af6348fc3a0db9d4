import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ENTRY, tool } from '@karma-rpa/testkit';

// Each test gets a PATH without Redis, and stand-ins for the package managers.
let bin;
beforeEach(() => {
  bin = mkdtempSync(join(tmpdir(), 'karma-path-'));
  symlinkSync(tool('env'), join(bin, 'env'));
  for (const program of ['initdb', 'postgres']) script(program, 'exit 0');
});
afterEach(() => rmSync(bin, { recursive: true }));

function script(name, body) {
  writeFileSync(join(bin, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
}
const installer = (name) =>
  script(name, `echo Unpacking; echo "$@" >> "${bin}/calls"; : > "${bin}/redis-server"`);
const installStores = () =>
  spawnSync(process.execPath, [ENTRY, 'install-stores'], { cwd: bin, env: { PATH: bin }, encoding: 'utf8' });

test('a missing store is installed with apt-get, once', () => {
  installer('apt-get');
  script('sudo', '[ "$1" = -n ] || exec "$@"');

  expect([installStores().status, installStores().status]).toEqual([0, 0]);
  expect(readFileSync(join(bin, 'calls'), 'utf8')).toBe('update\ninstall -y redis-server\n');
});

test('or with Homebrew', () => {
  installer('brew');

  expect(installStores()).toMatchObject({ status: 0, stdout: '', stderr: 'Installing Redis…\n' });
  expect(readFileSync(join(bin, '.karma/logs/install-stores.log'), 'utf8')).toBe('Unpacking\n');
  expect(readFileSync(join(bin, 'calls'), 'utf8')).toBe('install redis\n');
});

test('when installing does not work, the end of its log and the line to run are printed', () => {
  script('apt-get', 'echo No mirror; exit 100');
  script('sudo', '[ "$1" = -n ] || exec "$@"');

  const { status, stderr } = installStores();
  expect(status).toBe(1);
  expect(stderr).toContain('.karma/logs/install-stores.log:\nNo mirror\n');
  expect(stderr).toMatch(/needs Redis\. Run this, then try again:\n\n.*apt-get install -y redis-server/);
});

test('without a package manager, the missing program is named', () => {
  expect(installStores()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('put redis-server on PATH'),
  });
});
