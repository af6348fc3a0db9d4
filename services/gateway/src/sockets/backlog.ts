import { setImmediate as nextTurn } from 'node:timers/promises';
import { ReportKind, type DueJob, type JobBacklog } from '@karma-rpa/rpc/gateway';
import type { Outbox } from '../links/outbox.ts';
import type { Connections } from './connections/connections.ts';
import { inbox } from './connections/inbox.ts';

/** A socket yields 2 MiB a turn, so in this many the largest result that has reached us is read. */
const TURNS_TO_READ = 4;

/** What this gateway has, or has had, in its hands about jobs that dispatch is about to time out. */
export async function describeBacklog(
  jobs: DueJob[],
  connections: Connections,
  outbox: Outbox,
): Promise<JobBacklog[]> {
  for (let turn = 0; turn < TURNS_TO_READ; turn++) await nextTurn();

  const [reported, listed] = [new Set<string>(), new Set<string>()];
  for (const { kind, clientId, jobId, runningJobIds } of outbox.reports) {
    if (kind !== ReportKind.REPORT_KIND_ASK_SLOT) reported.add(clientId + jobId);
    for (const id of runningJobIds) listed.add(clientId + id);
  }
  return jobs.flatMap(({ jobId, clientId, connectionId }) => {
    const connection = connections.get(connectionId);
    const offered = connection?.jobs.get(jobId);
    const hasReport = reported.has(clientId + jobId) || inbox.holdsMessagesOf(clientId);
    const hasList = listed.has(clientId + jobId);
    if (!connection && !hasReport && !hasList) return [];
    return { jobId, hasReport, hasList, lacksOffer: !!connection && !offered, leewayMs: offered?.leewayMs };
  });
}
