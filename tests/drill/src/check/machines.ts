// What machines are promised: their limits, and their credentials.
import { isCloned, type Run } from '../records.ts';
import { about, groupBy, type Evidence, type Finding } from './evidence.ts';

function overCap(cap: number, runs: Run[]): Finding[] {
  let running: Run[] = [];
  return runs.flatMap((run) => {
    running = [...running.filter(({ endedAt = Infinity }) => endedAt > run.startedAt), run];
    if (running.length <= cap) return [];
    return about(run, `${running.map(({ key }) => key).join(', ')} ran at once, over a cap of ${cap}`);
  });
}

export function capsExceeded({ runs, machineOf }: Evidence): Finding[] {
  const inOrder = runs.toSorted((a, b) => a.startedAt - b.startedAt);
  return [...groupBy(inOrder, ({ clientId }) => clientId)].flatMap(([clientId, own]) => {
    const machine = machineOf.get(clientId)!;
    // A clone that takes over may truthfully say that it runs none of the original's jobs, which frees their slots.
    const alone = own.filter(({ startedAt }) => startedAt < (machine.copies[1]?.startedAt ?? Infinity));
    // A drill is shorter than an hour.
    const overQuota = own.slice(machine.maxJobsPerHour);
    return [
      ...overCap(machine.maxConcurrentJobs, alone),
      ...overQuota.map((run) => about(run, `ran over a quota of ${machine.maxJobsPerHour} an hour`)),
    ];
  });
}

export function resourcesExceeded({ runs, resources }: Evidence): Finding[] {
  return resources.flatMap(({ capability, seats = Infinity, maxJobsPerHour = Infinity }) => {
    const own = runs.filter((run) => run.capability === capability).sort((a, b) => a.startedAt - b.startedAt);
    return [
      ...overCap(seats, own),
      ...own
        .slice(maxJobsPerHour)
        .map((run) => about(run, `ran over a shared rate of ${maxJobsPerHour} an hour`)),
    ];
  });
}

export function falseRevocations({ machines, final }: Evidence): Finding[] {
  return machines.flatMap(({ clientId, copies: [original, clone] }) => {
    const revokedAt = original!.revokedAt ?? Infinity;
    const wronged = clone
      ? revokedAt < clone.startedAt
      : revokedAt < Infinity || final.revokedClientIds.includes(clientId);
    return wronged ? { clientId, what: 'was revoked while only one program held its credential' } : [];
  });
}

export function duplicatesMissed({ machines, final }: Evidence): Finding[] {
  return machines.filter(isCloned).flatMap(({ clientId, copies }) => {
    if (!final.revokedClientIds.includes(clientId))
      return { clientId, what: 'was cloned and is not revoked' };
    const shutOut = copies.every(({ online, revokedAt }) => !online && revokedAt !== undefined);
    return shutOut ? [] : { clientId, what: 'is revoked, but a copy was not shut out' };
  });
}
