import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Input, Output, Submit } from '../work.ts';

export const PEERS_FOLDER = resolve('tests/bench/peers');

export interface PeerSettings {
  module: 'bullmq' | 'graphile';
  /** Its store. */
  url: string;
  batched?: boolean;
  /** How many of BullMQ's Workers the one worker process holds. */
  workers?: number;
}

/** What a module in the peers' folder exports. They are loaded at run time, since they may not be installed. */
interface Peer {
  startWorker(settings: PeerSettings, work: (input: Input) => Output): Promise<void>;
  connectCaller(settings: PeerSettings): Promise<Submit>;
}

export function loadPeer({ module }: PeerSettings): Promise<Peer> {
  return import(pathToFileURL(resolve(PEERS_FOLDER, `${module}.js`)).href) as Promise<Peer>;
}
