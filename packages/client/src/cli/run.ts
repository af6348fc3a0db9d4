import { setImmediate as nextTurn } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { commandCapability } from '../commands/command.ts';
import { findObstacle } from '../commands/program.ts';
import { parseConfig, readConfigFile, type Config } from '../config/config.ts';
import { watchConfig } from '../config/watch.ts';
import { isKeyRefusal, isRevocation } from '../connection/api.ts';
import { obtainIdentity } from '../enrolment/first-start.ts';
import type { Capability } from '../jobs/capability.ts';
import { Machine } from '../machine.ts';
import { EXIT_REVOKED } from '../service/definitions.ts';
import { readCa, say, type Options } from './options.ts';

/** Under npx one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const SAME_SIGNAL_MS = 500;

const hasTerminal = (): boolean => [0, 1, 2].some(isatty);

function log(line: string): void {
  say(`${new Date().toISOString()} ${line.replaceAll('\n', '\n    ')}`);
}

/** A program may be on a drive that is not mounted yet, so a missing one is no reason not to start. */
async function capabilitiesOf({ commands, flaws }: Config): Promise<Capability[]> {
  for (const flaw of flaws) log(flaw);
  const capabilities: Capability[] = [];
  for (const command of commands) {
    const obstacle = findObstacle(command);
    if (obstacle) log(`Jobs of ${command.name} cannot start: ${obstacle}`);
    capabilities.push(commandCapability(command));
    // A revision is slow to make on purpose, and offers must be answered meanwhile.
    await nextTurn();
  }
  return capabilities;
}

function stopOnSignals(machine: Machine): void {
  let firstAt: number | undefined;
  const onSignal = (signal: NodeJS.Signals): void => {
    if (firstAt === undefined) {
      firstAt = performance.now();
      if (machine.runningJobs > 0)
        log(
          `Finishing ${machine.runningJobs} running job(s), and taking no more. Press Ctrl-C again to end them now.`,
        );
      else if (machine.unsentResults > 0)
        log(
          `Waiting for the server to take ${machine.unsentResults} result(s). Press Ctrl-C again to stop now.`,
        );
      machine.finish();
    } else if (signal !== 'SIGHUP' && performance.now() - firstAt > SAME_SIGNAL_MS) machine.stop();
  };
  process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
  if (hasTerminal()) process.on('SIGHUP', onSignal);
}

export async function runCommand({ config, stateDir, ca }: Options): Promise<void> {
  // Node undoes what nohup sets up, so a client that was taken off its terminal ignores the hang-up itself.
  if (!hasTerminal()) process.on('SIGHUP', () => undefined);
  const identity = await obtainIdentity(stateDir, { ca: ca && readCa(ca), log }).catch((error: unknown) => {
    // No restart can help an image whose key is refused.
    if (!isKeyRefusal(error)) throw error;
    log(error.message);
    process.exitCode = EXIT_REVOKED;
  });
  if (!identity) return;
  const loaded = readConfigFile(config);
  let capabilities = await capabilitiesOf(parseConfig(loaded, config));

  const machine = new Machine({ identity, capabilities, stateDir })
    .on('online', () => log(`Online at ${identity.url} as client ${identity.clientId}.`))
    .on('published', () => log(`Published: ${capabilities.map(({ name }) => name).join(', ') || 'nothing'}.`))
    .on('offline', (why) => log(`Offline (${why}).`))
    .on('warning', log)
    .on('jobStarted', ({ jobId, capability }) => log(`Job ${jobId} started: ${capability}.`))
    .on('jobFinished', ({ jobId, success, cancelled, error }) =>
      log(`Job ${jobId} ${success ? 'succeeded.' : cancelled ? 'was cancelled.' : `failed. ${error}`}`),
    )
    .on('revoked', ({ message }) => {
      log(
        `${message}\nAn admin did this, or the credential was in use on two machines at once; the audit log says which.`,
      );
      log(
        'To come back, have the client reissued and run the "karma-rpa-client enroll" line that this prints.',
      );
    });
  watchConfig(
    config,
    loaded,
    async (edited) => machine.setCapabilities((capabilities = await capabilitiesOf(edited))),
    (problem) => log(`${problem} The capabilities stay as they were.`),
  );
  stopOnSignals(machine);

  await machine.run().catch((error: unknown) => {
    if (!isRevocation(error)) throw error;
    process.exitCode = EXIT_REVOKED;
  });
  const lost = machine.unsavedResults;
  if (lost > 0) log(`${lost} result(s) could be neither saved nor sent, and are lost.`);
  const unsent = machine.unsentResults - lost;
  log(unsent > 0 ? `Stopped. ${unsent} result(s) wait in the journal for the next start.` : 'Stopped.');
}
