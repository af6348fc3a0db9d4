import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../errors.ts';
import type { Identity } from '../identity.ts';
import type { Attachments } from '../jobs/attachments.ts';
import { isRevocation, ServerError, uploadFile } from './api.ts';
import type { Route } from './route.ts';

/** By default about two minutes when something on the way spoils uploads, and an hour when the server asks for patience. */
const MAX_TRIES = 8;
const MAX_TRIES_IN_OUTAGE = 120;
const MAX_PAUSE_FACTOR = 30;
/** An upload starts anew on each connection, and a proxy may end every one sooner than the file takes. */
const MAX_CONNECTIONS = 8;

export interface UploadPath {
  route: Route;
  identity: Identity;
  retryMs: number;
  /** Aborted when the connection has ended. The next one goes on with the files that are left. */
  closed: AbortSignal;
  /** Resolves once the server has answered over the socket, or the connection has ended. */
  roundTrip(): Promise<void>;
}

/**
 * Empties the waiting files, by storing each or giving up on it, unless the connection ends first. The job's result waits
 * for this, so no failure is put up with for ever.
 */
export async function sendFiles(path: UploadPath, jobId: string, attachments: Attachments): Promise<void> {
  const { closed } = path;
  const files = await attachments.waiting();
  if (++attachments.connections > MAX_CONNECTIONS && files[0])
    attachments.giveUp(files.shift()!.name, 'The connection kept ending before the upload was through.');
  // Shared by the job's files: what has spoiled every try of one leaves the next a single try.
  let failures = 0;
  let spoiled = 0;
  for (let file = files[0]; file && !closed.aborted; file = files[0]) {
    try {
      await uploadFile(path.route, path.identity, jobId, file, closed);
      failures = spoiled = 0;
      attachments.connections = 1;
    } catch (error) {
      // A link that is down altogether says nothing about the file.
      await path.roundTrip();
      if (closed.aborted) return;
      // After a revocation the connection ends too, and the files wait with the result.
      const isOutage = isRevocation(error) || (error instanceof ServerError && error.isTemporary);
      const isFinal = error instanceof ServerError && !isOutage;
      if (!isFinal && ++failures < MAX_TRIES_IN_OUTAGE && (isOutage || ++spoiled < MAX_TRIES)) {
        const pauseMs = path.retryMs * Math.min(2 ** (failures - 1), MAX_PAUSE_FACTOR);
        await sleep(pauseMs, undefined, { signal: closed }).catch(() => undefined);
        continue;
      }
      attachments.giveUp(file.name, messageOf(error));
    }
    if (files[0] === file) files.shift();
  }
}
