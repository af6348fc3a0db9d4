import {
  Sums,
  type GetFiguresRequest,
  type GetFiguresResponse,
  type NamedSums,
} from '@karma-rpa/rpc/figures';
import type { Database } from '@karma-rpa/runtime/postgres';
import type { Caller } from '../job/caller.ts';
import { readSteps } from './period.ts';
import { planByIndex } from './planner.ts';
import { readQueueNow, readQueuePeaks } from './queue-readings.ts';
import { readClients, readErrors, readSumsByGroup, readSumsByStep, type Group } from './read-sums.ts';
import { readProgress } from './roll-up.ts';

const NOTHING = Sums.fromPartial({});

export function readFigures(
  db: Database,
  caller: Caller,
  request: GetFiguresRequest,
): Promise<GetFiguresResponse> {
  const subject = { caller, capability: request.capability, pool: request.pool };
  const { step, edgesMs } = readSteps(request, new Date());
  const edges = edgesMs.map((ms) => new Date(ms));
  return db.transaction(async (_orm, sql) => {
    // One snapshot, so that the parts add up to the whole.
    await sql('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ');
    await planByIndex(sql);
    const progress = await readProgress(sql);
    const sums = await readSumsByStep(sql, subject, edgesMs);
    const peaks = await readQueuePeaks(sql, subject, edges);
    const groups = await readSumsByGroup(sql, subject, edgesMs);
    const groupsBy = (kind: Group['by']): NamedSums[] =>
      groups.filter(({ by }) => by === kind).map((group) => ({ name: group.name, sums: group }));
    return {
      step,
      since: edges[0],
      until: edges.at(-1),
      countedUntil: progress?.countedUntil,
      countingHistory: !progress || progress.countedFrom > edges[0]!,
      totals: groupsBy('nothing')[0]?.sums ?? NOTHING,
      series: edges.slice(1).map((until, index) => ({
        since: edges[index],
        until,
        sums: sums.find((row) => row.step === index) ?? NOTHING,
        ...(peaks.find((row) => row.step === index) ?? { peakQueued: 0, longestWaitSeconds: 0 }),
      })),
      capabilities: groupsBy('capability'),
      pools: groupsBy('pool'),
      ...(await readClients(sql, subject, edgesMs)),
      errors: await readErrors(sql, subject, edgesMs),
      queue: await readQueueNow(sql, subject),
    };
  });
}
