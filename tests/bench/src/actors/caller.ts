// Submits jobs, times them and checks every result.
import { serve } from '../processes/actor.ts';
import { median, quantile } from '../statistics.ts';
import { checkOutput, inputOf, type Submit } from '../work.ts';
import { flood } from './flood.ts';
import { openWay, type Way } from './ways.ts';

/** It ends after a time or after a number of jobs. */
export type Load = { inFlight: number } & ({ ms: number; jobs?: never } | { jobs: number; ms?: never });

export interface LoadResult {
  jobs: number;
  perSecond: number;
  p50Ms: number;
  p99Ms: number;
}

let submit: Submit;
let serial = 0;

const caller = {
  async open(way: Way): Promise<void> {
    submit = await openWay(way);
  },

  /** Starts a job whenever one ends. The time runs until the last has ended. */
  async run({ inFlight, ms = Infinity, jobs = Infinity }: Load): Promise<LoadResult> {
    const timesMs: number[] = [];
    const startedAt = performance.now();
    let started = 0;
    async function keepOneInFlight(): Promise<void> {
      while (started++ < jobs && performance.now() - startedAt < ms) {
        const input = inputOf(++serial);
        const submittedAt = performance.now();
        const output = await submit(input);
        timesMs.push(performance.now() - submittedAt);
        checkOutput(input, output);
      }
    }
    await Promise.all(Array.from({ length: inFlight }, keepOneInFlight));
    const perSecond = (1000 * timesMs.length) / (performance.now() - startedAt);
    return { jobs: timesMs.length, perSecond, p50Ms: median(timesMs), p99Ms: quantile(timesMs, 0.99) };
  },

  flood,
};

export type CallerApi = typeof caller;
serve(caller);
