import { setTimeout as sleep } from 'node:timers/promises';
import type { Identity } from '../identity.ts';
import type { FetchFile } from '../jobs/input-files.ts';
import { downloadFile, ServerError } from './api.ts';
import { findRoute } from './route.ts';

/** In a row without a new byte: about 90 s by default. The job holds its slot meanwhile. */
const MAX_TRIES = 8;
const MAX_PAUSE_FACTOR = 30;

/** It needs no socket, so it outlasts a reconnect. Each try goes on where the last broke off. */
export function fileFetcher(identity: Identity, retryMs: number): FetchFile {
  return async function* (jobId, { fileId, bytes }, signal) {
    for (let offset = 0, failures = 0; offset < bytes;) {
      const route = await findRoute(identity);
      try {
        for await (const piece of downloadFile(route, identity, { jobId, fileId, offset }, signal)) {
          [offset, failures] = [offset + piece.length, 0];
          yield piece;
        }
        return;
      } catch (error) {
        const isFinal = error instanceof ServerError && !error.isTemporary;
        if (isFinal || signal.aborted || ++failures === MAX_TRIES) throw error;
        await sleep(retryMs * Math.min(2 ** (failures - 1), MAX_PAUSE_FACTOR), undefined, { signal });
      } finally {
        route.agent.destroy();
      }
    }
  };
}
