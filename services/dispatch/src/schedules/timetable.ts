// When a schedule ticks. No I/O.
import { describeRepeat, toRepeat } from '@karma-rpa/protocol/schedules';
import { invalidRequest } from '@karma-rpa/runtime';
import { Cron } from 'croner';

export interface Timing {
  cron: string;
  timeZone: string;
}

export class Timetable {
  private readonly times: Cron;

  constructor(private readonly timing: Timing) {
    this.times = new Cron(timing.cron, {
      timezone: timing.timeZone,
      mode: '5-part',
      // By default croner would run `30 2,14 * * *` twice in the repeated hour, and never in the skipped one.
      fixedTimeRule: 'no-wildcard',
      // `0/15`, as many schedulers spell it.
      sloppyRanges: true,
    });
  }

  get description(): string {
    const repeat = toRepeat(this.timing.cron);
    return repeat
      ? describeRepeat(repeat)
      : this.times
          .describe()!
          .replace(/\.$/, '')
          .replace(/^At every/, 'Every');
  }

  /** `checkTiming` has made sure that there is one. */
  after(time: Date): Date {
    return this.times.nextRun(time)!;
  }

  severalAfter(time: Date, count: number): Date[] {
    return this.times.nextRuns(count, time);
  }

  /** The last tick up to `time`, and `first` if there is none later. It costs the same after an outage of any length. */
  latest(first: Date, time: Date): Date {
    if (this.after(first) > time) return first;
    const previous = this.times.previousRuns(1, new Date(time.getTime() + 1))[0]!;
    return previous > first ? previous : first;
  }
}

/** Returns it with the cron as it is stored. */
export function checkTiming({ cron: given, timeZone }: Timing): Timing {
  const timing = { cron: given.trim().replace(/\s+/g, ' '), timeZone };
  // croner would take a date for a single run.
  if (!/^(@\w+|[^ :]+( [^ :]+){4})$/.test(timing.cron)) {
    throw invalidRequest(
      'The cron must have five fields: minute, hour, day of the month, month and day of the week. A schedule runs once a minute at most.',
    );
  }
  let runs: Date[];
  try {
    runs = new Timetable(timing).severalAfter(new Date(), 1);
  } catch (error) {
    throw invalidRequest(`The cron cannot be read: ${(error as Error).message.replace(/^Cron\w*: /, '')}`);
  }
  if (runs.length === 0) throw invalidRequest('The cron names a day that never comes.');
  return timing;
}
