import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { findPostgres, findRedis } from '@karma-rpa/cli/stack';
import { PEERS_FOLDER } from '../actors/peer.ts';

function versionOf(program: string): string | undefined {
  return /\d+(?:\.\d+)+/.exec(execFileSync(program, ['--version'], { encoding: 'utf8' }))?.[0];
}

/** The hardware and the versions that a run's figures belong to. */
export function describeSetting(): string {
  const { dependencies: peers } = JSON.parse(readFileSync(join(PEERS_FOLDER, 'package.json'), 'utf8')) as {
    dependencies: Record<string, string>;
  };
  return [
    `${availableParallelism()} cores (${cpus()[0]?.model.trim()})`,
    `${Math.round(totalmem() / 2 ** 30)} GiB`,
    `Node ${process.versions.node}`,
    `Postgres ${versionOf(join(findPostgres()!, 'postgres'))}`,
    `Redis ${versionOf(findRedis()!)}`,
    `BullMQ ${peers.bullmq}`,
    `Graphile Worker ${peers['graphile-worker']}`,
  ].join(', ');
}
