import { explainMiss } from '../channels/advice.ts';
import { advance, findNames, SHORT_CALL, type Check } from './check.ts';
import { dueMisses, NO_MISSES } from './episode-rules.ts';
import { withEpisodes } from './episodes.ts';

const EVENT = 'rpa_schedule_missed';
const PAGE_SIZE = 2000;

/** Tells of the first missed run at once, and of those that follow together, once per `groupMs`. */
export async function checkMissedRuns(check: Check): Promise<void> {
  const after = check.positions.get(EVENT);
  if (!after || after.quiet) return;
  const request = { workspaceId: check.subscription.workspaceId, after, limit: PAGE_SIZE };
  const { runs, next } = await check.sources.jobs.listMissedRuns(request, SHORT_CALL);
  await withEpisodes(check, [EVENT], NO_MISSES, async (state) => {
    const due = dueMisses(state, runs, check);
    await advance(check, EVENT, next!, due.length > 0 ? check.groupMs : 0);
    if (due.length === 0) return;
    const { workspaceName } = await findNames(check);
    const schedules = due.map((run) => ({ ...run, dueAt: run.dueAt!.toISOString(), next: explainMiss(run) }));
    await check.sendAlert(EVENT, { workspaceName, schedules });
  });
}
