import type { AlertEvent } from '@karma-rpa/protocol';
import type { JobEvent, ListPresenceResponse, Position } from '@karma-rpa/rpc/sources';
import { SHORT_CALL, type Check } from './check.ts';

const PAGE_SIZE = 500;
const MAX_PAGES_PER_CHECK = 20;

const JOB_FEEDS = [
  ['rpa_job_finished', 'succeeded'],
  ['rpa_job_failed', 'failed'],
  ['rpa_job_late_result', 'late_result'],
] as const;

async function advance(
  { sql, subscription }: Check,
  event: AlertEvent,
  { at, id }: Position,
  quietMs = 0,
): Promise<void> {
  await sql(
    `UPDATE notifier.positions SET at = $3, id = $4, quiet_until = now() + $5 * interval '1 ms'
     WHERE subscription_id = $1 AND event = $2`,
    [subscription.id, event, at, id, quietMs],
  );
}

function findNames({ sources, subscription }: Check, clientIds: string[]): Promise<ListPresenceResponse> {
  const request = { workspaceId: subscription.workspaceId, clientIds, withOffline: false };
  return sources.clients.listPresence(request, SHORT_CALL);
}

export async function checkRevocations(check: Check): Promise<void> {
  const after = check.positions.get('rpa_client_revoked');
  if (!after) return;
  const request = { workspaceId: check.subscription.workspaceId, after, limit: PAGE_SIZE };
  const { revocations, next } = await check.sources.clients.listRevocations(request, SHORT_CALL);
  if (revocations.length > 0) {
    const { workspaceName } = await findNames(check, []);
    await check.sendAlert('rpa_client_revoked', { workspaceName, clients: revocations });
  }
  await advance(check, 'rpa_client_revoked', next!);
}

/** People hear of the first job at once, and of those that follow together, once per `groupMs`. */
export async function checkJobs(check: Check): Promise<void> {
  const { sources, groupMs } = check;
  const { workspaceId, channel } = check.subscription;
  for (const [event, kind] of JOB_FEEDS) {
    const position = check.positions.get(event);
    if (!position || position.quiet) continue;
    const events: JobEvent[] = [];
    let after: Position = position;
    for (let page = 0; events.length === page * PAGE_SIZE && page < MAX_PAGES_PER_CHECK; page++) {
      const read = await sources.jobs.listJobEvents(
        { workspaceId, kind, after, limit: PAGE_SIZE },
        SHORT_CALL,
      );
      events.push(...read.events);
      after = read.next!;
      await advance(check, event, after, events.length > 0 && channel !== 'webhook' ? groupMs : 0);
    }
    if (events.length === 0) continue;

    const clientIds = [...new Set(events.flatMap(({ clientId }) => clientId ?? []))];
    const { workspaceName, clients } = await findNames(check, clientIds);
    const names = new Map(clients.map(({ clientId, name }) => [clientId, name]));
    const jobs = events.map((job) => ({ ...job, clientName: names.get(job.clientId ?? '') }));
    const perAlert = channel === 'webhook' ? PAGE_SIZE : Infinity;
    while (jobs.length > 0) await check.sendAlert(event, { workspaceName, jobs: jobs.splice(0, perAlert) });
  }
}
