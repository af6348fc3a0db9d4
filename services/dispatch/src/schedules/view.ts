import type { PreviewScheduleResponse, Tick, Schedule as WireSchedule } from '@karma-rpa/rpc/schedules';
import type { Schedule } from './schedule.ts';
import { Timetable, type Timing } from './timetable.ts';

const SHOWN_RUNS = 5;

export function viewTiming(timing: Timing, now: Date): PreviewScheduleResponse {
  const timetable = new Timetable(timing);
  return {
    cron: timing.cron,
    description: timetable.description,
    nextRuns: timetable.severalAfter(now, SHOWN_RUNS),
  };
}

/** A list, which has no inputs, shows only the next run. */
export function viewSchedule(schedule: Schedule, problem: string, lastTick: Tick | undefined): WireSchedule {
  const { nextTickAt: next, inputJson } = schedule;
  const timetable = new Timetable(schedule);
  const later = next && inputJson ? timetable.severalAfter(next, SHOWN_RUNS - 1) : [];
  const nextRuns = next ? [next, ...later] : [];
  return { ...schedule, description: timetable.description, paused: !next, nextRuns, problem, lastTick };
}
