import { spawnSync } from 'node:child_process';
import { mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { dirname } from 'node:path';
import { loadConfig } from '../config/config.ts';
import { findWaitingKey } from '../enrolment/first-start.ts';
import { isSameMachine, readMachineTraits } from '../enrolment/machine-traits.ts';
import { readRecord } from '../enrolment/record.ts';
import { ClientError } from '../errors.ts';
import { defineService } from '../service/definitions.ts';
import { identityFor, say, type Options } from './options.ts';

/** A service does not get this terminal's environment, so what the client and its commands need is copied. */
const CARRIED = /^(PATH|LANG|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|NODE_EXTRA_CA_CERTS|(HTTPS?|ALL|NO)_PROXY)$/i;

export async function installServiceCommand(options: Options & { print?: boolean }): Promise<void> {
  const { config, stateDir, ca } = options;
  if (!(await findWaitingKey(stateDir))) await identityFor(options);
  // Started now, the image itself would enrol, and take the jobs of its pools.
  const { image } = readRecord(stateDir);
  const isImage = image !== undefined && isSameMachine(image.builtOn, await readMachineTraits(stateDir));
  loadConfig(config);
  const script = realpathSync(process.argv[1]!);
  if (/[\\/]_npx[\\/]/.test(script))
    throw new ClientError(
      'npx runs the client from a cache that may be emptied. Install it with "npm install --global" first.',
    );

  const { username, uid } = userInfo();
  const flags = ['--config', config, '--state-dir', stateDir, ...(ca ? ['--ca', ca] : [])];
  const carried = Object.entries(process.env).filter(([name]) => CARRIED.test(name));
  const service = defineService(process.platform, {
    argv: [process.execPath, script, 'run', ...flags],
    env: Object.fromEntries(carried) as Record<string, string>,
    stateDir,
    home: homedir(),
    user: process.platform === 'win32' ? `${process.env.USERDOMAIN}\\${username}` : String(uid),
  });
  if (options.print) return say(service.text);

  mkdirSync(dirname(service.file), { recursive: true });
  // A proxy's URL may hold a password, and only a new file takes the mode.
  rmSync(service.file, { force: true });
  writeFileSync(service.file, service.text, { encoding: service.encoding, mode: 0o600 });
  say(`Wrote ${service.file}.`);

  if (service.reset) spawnSync(service.reset[0], service.reset.slice(1));
  for (const [program, ...args] of isImage ? service.activate.slice(0, -1) : service.activate) {
    const { status, error, stderr } = spawnSync(program, args, { encoding: 'utf8' });
    if (status === 0) continue;
    throw new ClientError(
      `"${[program, ...args].join(' ')}" failed: ${error?.message ?? stderr.trim()}\nRun install-service again from this user's own login, not through sudo or su.`,
    );
  }
  say(
    `The client is installed${isImage ? ', and not started, because this machine is an image' : ' and started'}. ${service.advice}`,
  );
}
