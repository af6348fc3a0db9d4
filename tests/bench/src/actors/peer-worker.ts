import { serve } from '../processes/actor.ts';
import { work } from '../work.ts';
import { loadPeer, type PeerSettings } from './peer.ts';

const worker = {
  start: async (settings: PeerSettings) => (await loadPeer(settings)).startWorker(settings, work),
};

export type PeerWorkerApi = typeof worker;
serve(worker);
