import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { postgresUrl, preparePostgres, prepareRedis, redisUrl, Supervised } from '@karma-rpa/cli/stack';
import { reservePorts } from '@karma-rpa/testkit';
import type { PeerWorkerApi } from '../actors/peer-worker.ts';
import { PEERS_FOLDER, type PeerSettings } from '../actors/peer.ts';
import { startActor } from '../processes/actor.ts';
import type { Process } from '../processes/usage.ts';
import { withCaller, type Bench, type JobContender } from '../rounds.ts';

interface Peer extends Omit<PeerSettings, 'url'> {
  name: string;
  /** Without them, its store is Postgres. */
  redisFlags?: string[];
}

const DURABLE = ['--appendonly', 'yes', '--appendfsync', 'always'];
/** Redis's own default, which the local stack turns off: a snapshot now and then. */
const SNAPSHOTS = ['--save', '3600 1 300 100 60 10000'];

/** Which of them is faster depends on the load, and a target is judged against that one. */
export const DURABLE_BULLMQ: Peer[] = [
  { name: 'BullMQ, durable, 1 Worker', module: 'bullmq', redisFlags: DURABLE },
  { name: 'BullMQ, durable, 8 Workers', module: 'bullmq', redisFlags: DURABLE, workers: 8 },
];

const PEERS: Peer[] = [
  ...DURABLE_BULLMQ,
  { name: 'BullMQ, durable, batched', module: 'bullmq', redisFlags: DURABLE, workers: 8, batched: true },
  { name: 'BullMQ, default', module: 'bullmq', redisFlags: SNAPSHOTS, workers: 8 },
  { name: 'Graphile Worker, plain', module: 'graphile' },
  { name: 'Graphile Worker, batched', module: 'graphile', batched: true },
];

/** Prepared by the code that prepares ours, so with the same program, settings and disk. */
async function startStore({ scope }: Bench, { redisFlags }: Peer): Promise<Process & { url: string }> {
  const [folder, password, ports] = [scope.folder(), randomUUID(), await reservePorts()];
  scope.defer(() => ports.close());
  mkdirSync(join(folder, 'logs'));
  const [prepare, urlOf] = redisFlags ? [prepareRedis, redisUrl] : [preparePostgres, postgresUrl];
  const program = prepare(folder, ports.port, password, { PATH: process.env.PATH });
  const store = new Supervised({ ...program, args: [...program.args, ...(redisFlags ?? [])] });
  scope.defer(() => store.stop());
  await store.start();
  return { name: program.name, pid: store.pid!, url: urlOf(ports.port, password) };
}

export async function startPeers(bench: Bench): Promise<JobContender[]> {
  const flags = ['--no-save', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  execFileSync('npm', ['install', ...flags], { cwd: PEERS_FOLDER, stdio: ['ignore', 'ignore', 'inherit'] });
  const contenders: JobContender[] = [];
  for (const peer of PEERS) {
    const store = await startStore(bench, peer);
    const to = { ...peer, url: store.url };
    const worker = startActor<PeerWorkerApi>(bench, 'peer-worker', 'worker');
    await worker.call('start', to);
    const contender = { name: peer.name, processes: [worker, store], isOurs: false };
    contenders.push(await withCaller(bench, contender, { via: 'peer', to }));
  }
  return contenders;
}
