import { Karma, KarmaError } from '@karma-rpa/sdk';
import { ApplicationFailure, cancellationSignal, heartbeat } from '@temporalio/activity';

const PASSING = [
  'client_offline',
  'client_paused',
  'concurrency_limit',
  'rate_limit',
  'resource_limit',
  'not_delivered',
];

// Temporal's payloads are JSON, which has no bigint.
const karma = new Karma({
  address: process.env.KARMA_ADDRESS,
  apiKey: process.env.KARMA_API_KEY,
  bigIntegers: 'string',
});

function failure({ reason, jobId, mayHaveRun }, message, retry) {
  const details = [{ jobId, mayHaveRun }];
  return ApplicationFailure.create({ type: reason, message, details, nonRetryable: !retry });
}

export async function runJob(request) {
  const beat = setInterval(heartbeat, 2000);
  let outcome;
  try {
    outcome = await karma.run(request, { signal: cancellationSignal() });
  } catch (error) {
    cancellationSignal().throwIfAborted();
    // An outage is an outcome, so this is a bad API key or request, which no retry mends.
    throw error instanceof KarmaError ? failure(error, error.message, false) : error;
  } finally {
    clearInterval(beat);
  }
  if (outcome.success) return { jobId: outcome.jobId, output: outcome.output };

  // A retry has the same key, so it finds the job and does not run it again. That helps while the outcome
  // is unknown, unless a fault in the server hides it. Then, as for a job that failed after it may have run,
  // someone must look at the target system.
  const mayLearnMore = outcome.status === 'unknown' && outcome.reason !== 'internal_error';
  const retry = outcome.mayHaveRun ? mayLearnMore : PASSING.includes(outcome.reason);
  throw failure(outcome, outcome.error, retry);
}
