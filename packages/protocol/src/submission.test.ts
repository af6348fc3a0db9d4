import { jest } from '@jest/globals';
import fc from 'fast-check';
import { followJob, pollSeconds, Submission } from './submission.ts';

const SEEDED = { seed: 12, numRuns: 500 };

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const ENDINGS = {
  succeeded: { reason: null, mayHaveRun: true, keepsKey: true },
  cancelled: { reason: 'cancelled', mayHaveRun: false, keepsKey: true },
  queue_timeout: { reason: 'queue_timeout', mayHaveRun: false, keepsKey: false },
  client_offline: { reason: 'client_offline', mayHaveRun: false, keepsKey: false },
};

/** What becomes of one attempt: how it fails, if it does, when it reaches dispatch, and how a job of its own ends. */
const attempt = fc
  .tuple(
    fc.constantFrom(
      ...[{ arrives: 'now' }, { failure: 'unsent' }, { failure: 'refused' }],
      ...['lost', 'outage', 'fault'].flatMap((failure) => [{ failure }, { failure, arrives: 'now' }]),
      { failure: 'lost', arrives: 'late' },
    ),
    fc.constantFrom(...Object.values(ENDINGS)),
  )
  .map(([course, ending]) => ({ ...course, ending }));

/** Submits to a model of dispatch, which knows one key. Late attempts arrive after the caller has its verdict. */
async function submit(attempts) {
  let [keyHolder, runs] = [undefined, 0];
  const admit = ({ ending }) => {
    if (keyHolder) return keyHolder;
    if (ending.keepsKey) keyHolder = ending;
    if (ending.mayHaveRun) runs++;
    return ending;
  };
  const made = [];
  const submission = new Submission();
  const sending = submission
    .send(
      async () => {
        const next = attempts[made.length];
        made.push(next);
        const job = next.arrives === 'now' && admit(next);
        if (next.failure) throw new Error(next.failure);
        return job;
      },
      ({ message }) => message,
      () => made.length < attempts.length,
    )
    .then(
      (job) => ({ job, mayHaveRun: job.mayHaveRun || submission.doubts(job) }),
      (error) => ({ error, mayHaveRun: submission.mayHaveJob }),
    );
  await jest.runAllTimersAsync();
  const verdict = await sending;
  made.filter(({ arrives }) => arrives === 'late').forEach(admit);
  return { ...verdict, runs, failures: made.map(({ failure }) => failure) };
}

const forAnyAttempts = (check) =>
  fc.assert(
    fc.asyncProperty(fc.array(attempt, { minLength: 1, maxLength: 6 }), async (attempts) => {
      check(await submit(attempts), attempts);
    }),
    SEEDED,
  );

test('"did not run" is a guarantee, whatever becomes of the attempts', () =>
  forAnyAttempts(({ mayHaveRun, runs }) => expect(runs).toBeLessThanOrEqual(mayHaveRun ? 1 : 0)));

test('there is no doubt without a cause', () =>
  forAnyAttempts(({ job, mayHaveRun, failures }) => {
    const causes = job ? (job.keepsKey ? [] : ['lost']) : ['lost', 'outage', 'fault'];
    expect(mayHaveRun).toBe(Boolean(job?.mayHaveRun) || failures.some((each) => causes.includes(each)));
  }));

test('attempts go on until an answer, a refusal, a fault or the end of patience', () =>
  forAnyAttempts(({ error, failures }, attempts) => {
    const last = attempts.findIndex(({ failure }) => [undefined, 'refused', 'fault'].includes(failure));
    expect(failures).toHaveLength(last === -1 ? attempts.length : last + 1);
    expect(error?.message).toBe(failures.at(-1));
  }));

test('a wait sees the end of a job that keeps its deadlines, and gives up on one that does not', () => {
  const seconds = (min, max) => fc.integer({ min, max });
  const job = fc.record({
    queueSeconds: seconds(0, 90),
    maxWaitSeconds: seconds(1, 60),
    startsAt: seconds(0, 200),
    takes: seconds(0, 200),
  });
  const follows = async ({ startsAt, takes, ...request }) => {
    const zero = performance.now();
    const now = () => (performance.now() - zero) / 1000;
    const state = () => ({
      status: now() < startsAt ? 'queued' : now() < startsAt + takes ? 'running' : 'succeeded',
    });
    const poll = async (endsAt) => {
      jest.advanceTimersByTime(1000 * Math.min(pollSeconds(endsAt, 10), startsAt + takes - now()));
      return state();
    };
    const { status } = await followJob(poll, state(), request, 2000);

    const { queueSeconds, maxWaitSeconds } = request;
    const isOnTime = startsAt <= queueSeconds + maxWaitSeconds && takes <= maxWaitSeconds;
    expect(status).toBe(isOnTime ? 'succeeded' : state().status);
    expect(now()).toBeLessThanOrEqual(Math.min(startsAt + takes, queueSeconds + 2 * (maxWaitSeconds + 2)));
  };
  return fc.assert(fc.asyncProperty(job, follows), SEEDED);
});
