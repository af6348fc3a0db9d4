import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isKeyRefusal, ServerError, type KeyEnrolment } from '../connection/api.ts';
import { retryDelayMs } from '../connection/connector.ts';
import { messageOf } from '../errors.ts';
import type { Identity } from '../identity.ts';
import { identityFile, loadCa, loadIdentity } from '../state/identity.ts';
import { isSameMachine, readMachineTraits, type MachineTraits } from './machine-traits.ts';
import { readRecord, recordFile, withRecordLocked, writeRecord } from './record.ts';
import { attemptEnrolment } from './with-key.ts';

export interface FirstStartOptions {
  /** The client's name, if it enrols now. By default the host's. */
  name?: string;
  /** In place of the stored certificate authority. */
  ca?: string;
  log?: (line: string) => void;
  /** Ends the wait for the server. */
  signal?: AbortSignal;
}

function hasOwnIdentity(dir: string, here: MachineTraits): boolean {
  return existsSync(identityFile(dir)) && isSameMachine(readRecord(dir).enrolledOn, here);
}

/** The image's key, if this machine has yet to enrol with it. An identity from the image's test run does not count. */
export async function findWaitingKey(dir: string): Promise<KeyEnrolment | undefined> {
  const { image } = readRecord(dir);
  if (!image || hasOwnIdentity(dir, await readMachineTraits(dir))) return undefined;
  return { ...image, ca: loadCa(dir) };
}

/** A warning, and never a refusal: an honest machine can get new hardware. */
export async function warningIfCopied(dir: string): Promise<string | undefined> {
  const { enrolledOn } = readRecord(dir);
  const here = enrolledOn && (await readMachineTraits(dir).catch(() => undefined));
  if (!here || isSameMachine(enrolledOn, here)) return undefined;
  return `This identity was enrolled on other hardware or in another folder, on the host ${enrolledOn.hostname}. If that still runs, the server will revoke both. Give a copy its own with "karma-rpa-client enroll --replace".`;
}

async function enrolIfWaiting(dir: string, { name, ca, log, signal }: FirstStartOptions): Promise<void> {
  // Read for each try, since a first boot may still be setting the hostname and finding its adapters.
  const [{ image }, here] = [readRecord(dir), await readMachineTraits(dir)];
  if (!image || hasOwnIdentity(dir, here)) return;
  const { clientId } = await attemptEnrolment(dir, { ...image, name, ca: ca ?? loadCa(dir) }, here, signal);
  // Once its key is gone, nothing can make a machine enrol again: not a new name, new hardware or a revocation.
  const isBuilder = isSameMachine(image.builtOn, here);
  writeRecord(dir, { enrolledOn: here, image: isBuilder ? image : undefined });
  log?.(
    isBuilder
      ? `Enrolled as client ${clientId}. The image was prepared on this machine, so the key stays for its copies.`
      : `Enrolled as client ${clientId}, and removed the enrolment key from this machine.`,
  );
}

function explainRefusal(dir: string, { reason, message }: ServerError): ServerError {
  const wayBack = readRecord(dir).enrolledOn
    ? ` The identity that is stored here was issued to other hardware. If this is that very machine, delete ${recordFile(dir)} to go on with it.`
    : '';
  return new ServerError(
    reason,
    `This machine could not enrol. ${message} Then run "karma-rpa-client enroll".${wayBack}`,
  );
}

/**
 * `loadIdentity` for a machine that may be a copy of an image. At its first start it enrols, and waits for the server
 * for as long as that takes. It rejects with a ServerError if the key is refused.
 */
export async function obtainIdentity(dir: string, options: FirstStartOptions = {}): Promise<Identity> {
  const { log, signal } = options;
  let lastProblem = '';
  // The lock is not held between tries, so that a person can enrol the machine in another way meanwhile.
  for (let failures = 0; readRecord(dir).image; failures++) {
    try {
      await withRecordLocked(dir, () => enrolIfWaiting(dir, options));
      break;
    } catch (error) {
      signal?.throwIfAborted();
      if (isKeyRefusal(error)) throw explainRefusal(dir, error);
      if (error instanceof ServerError && error.reason === 'invalid_request') throw error;
      const problem = messageOf(error);
      if (problem !== lastProblem || failures % 100 === 0)
        log?.(`Not enrolled yet. ${problem} Trying again until it works.`);
      lastProblem = problem;
    }
    await sleep(retryDelayMs(failures), undefined, { signal });
  }
  const identity = await loadIdentity(dir);
  const warning = await warningIfCopied(dir);
  if (warning) log?.(warning);
  return { ...identity, ca: options.ca ?? identity.ca };
}
