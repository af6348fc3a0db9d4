import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, shellEnvironment } from '../deploy/programs.ts';

/** A first install downloads a good deal. */
export const INSTALL_TIMEOUT_MS = 900_000;

export function npm(cwd, ...args) {
  const quiet = ['--no-audit', '--no-fund', '--no-update-notifier', '--prefer-offline'];
  return run('npm', [...args, ...quiet], { cwd, env: shellEnvironment() });
}

/** Packs one of our packages and installs the tarball in a new project, as a user does. */
export async function installPacked(name, project) {
  mkdirSync(project, { recursive: true });
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  const tarball = await npm(join('packages', name), 'pack', '--silent', '--pack-destination', project);
  await npm(project, 'install', '--ignore-scripts', `./${tarball.trim()}`);
}
