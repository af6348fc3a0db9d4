import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { redeemKey, type KeyEnrolment } from '../connection/api.ts';
import { machineFingerprint } from '../connection/health.ts';
import { checkUrl } from '../connection/route.ts';
import type { Identity } from '../identity.ts';
import { replaceFile } from '../state/folder.ts';
import { caFile, identityFile, checkCanSave, saveIdentity } from '../state/identity.ts';
import { isSameMachine, readMachineTraits, type MachineTraits } from './machine-traits.ts';
import { readRecord, withRecordLocked, writeRecord } from './record.ts';

export interface KeyEnrolmentOptions extends KeyEnrolment {
  /** The client's name. By default the host's. */
  name?: string;
}

/** Asks for a client and stores its identity. Call it with the record locked, and then finish the record. */
export async function attemptEnrolment(
  dir: string,
  enrolment: KeyEnrolmentOptions,
  here: MachineTraits,
  stop?: AbortSignal,
): Promise<Identity> {
  const record = readRecord(dir);
  let { attempt } = record;
  // On the disk before it is sent, so that a lost answer is asked for again. A copy must not share it.
  if (!attempt || !isSameMachine(attempt.madeOn, here)) {
    await checkCanSave(dir);
    attempt = { nonce: randomBytes(32).toString('base64url'), madeOn: here };
    writeRecord(dir, { ...record, attempt });
  }
  const machine = {
    nonce: attempt.nonce,
    name: enrolment.name ?? here.hostname,
    machineFingerprint: machineFingerprint(),
  };
  const identity = await redeemKey(enrolment, machine, stop);
  await saveIdentity(dir, identity);
  return identity;
}

/** Enrols this machine as a new client, and stores its identity but not the key. After a failure, just call it again. */
export async function enrollWithKey(dir: string, enrolment: KeyEnrolmentOptions): Promise<Identity> {
  checkUrl(enrolment);
  return withRecordLocked(dir, async () => {
    const here = await readMachineTraits(dir);
    const identity = await attemptEnrolment(dir, enrolment, here);
    writeRecord(dir, { enrolledOn: here });
    return identity;
  });
}

/** Stores the key for each copy of this disk to enrol with at its first start, and gives up any identity. */
export async function prepareImage(
  dir: string,
  { ca, url, allowHttp, enrolmentKey }: KeyEnrolment,
): Promise<void> {
  checkUrl({ url, allowHttp });
  await withRecordLocked(dir, async () => {
    if (ca) replaceFile(caFile(dir), ca);
    writeRecord(dir, { image: { url, allowHttp, enrolmentKey, builtOn: await readMachineTraits(dir) } });
    rmSync(identityFile(dir), { force: true });
  });
}
