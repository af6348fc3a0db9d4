import { headline, lines } from './alert.ts';

const since = '2026-01-02T03:04:05.000Z';
const told = (type, data) => {
  const alert = { type, data: { workspaceName: 'Finance', ...data } };
  return [headline(alert), ...lines(alert).slice(0, -1)];
};

test.each([
  [
    { reason: 'queue_timeout', mayHaveRun: false, safeToRetry: true },
    'It did not run, so it is safe to retry.',
  ],
  [{ reason: 'transient_failure', safeToRetry: true, attempt: 3 }, 'on attempt 3 of 3. It changed nothing'],
  [{ reason: 'business_failure' }, 'business_failure. It failed on its data.'],
  [{ reason: 'client_restarted', needsLook: true }, 'give the job a verdict'],
  [{ reason: 'transient_failure', safeToRetry: true, retriedAs: 'j2' }, 'It has been run again, as job j2.'],
  // As an earlier release stored it.
  [{ reason: 'capability_failed', attempt: undefined }, 'capability_failed. It may have run, so check'],
])('the failure %j says what to do next', (fields, words) => {
  const job = { jobId: 'j1', pool: 'erp', capability: 'post', mayHaveRun: true, attempt: 1, maxAttempts: 3 };

  expect(told('rpa_job_failed', { jobs: [{ ...job, ...fields }] })[1]).toContain(words);
});

test('a rest, a long wait and a rate say why, and a name forges no line', () => {
  const rest = {
    clientId: 'c',
    clientName: 'Desk\n• 2',
    since,
    failures: 3,
    reason: 'wait_timeout',
    jobId: 'j',
  };
  const queue = { pool: 'erp', capability: 'post', queued: 7, jobId: 'j', priority: -5, since };
  const rate = {
    capability: 'post',
    jobs: 50,
    failed: 10,
    reasons: { business_failure: 9, wait_timeout: 1 },
  };

  expect(
    told('rpa_client_resting', { rests: ['post', 'pay'].map((capability) => ({ ...rest, capability })) }),
  ).toEqual([
    'Desk • 2 is resting',
    '• Desk • 2: post failed 3 times in a row, last as wait_timeout (job j)',
    '• Desk • 2: pay failed 3 times in a row, last as wait_timeout (job j)',
    expect.stringContaining('An admin can end a rest.'),
  ]);
  expect(
    told('rpa_job_waiting_too_long', {
      queues: [{ ...queue, waitingFor: 'concurrency_limit', behindHigherPriority: true }],
    }),
  ).toEqual([
    'post on pool erp has waited too long',
    '• post on pool erp: job j, of priority -5, was submitted at 2026-01-02 03:04 UTC and is the oldest of 7 queued. ' +
      'Jobs of a higher priority go first. Every slot is in use. Add machines or slots.',
  ]);
  expect(told('rpa_failure_rate_high', { rates: [rate] })).toEqual([
    'post has a high failure rate',
    '• post: 10 of its last 50 jobs failed (9 business_failure, 1 wait_timeout)',
  ]);
});

test('a schedule that missed runs for two reasons is one schedule', () => {
  const run = { scheduleId: 's', name: 'Nightly\nclose', dueAt: since, next: 'Look.' };
  const schedules = [
    { ...run, reason: 'missed' },
    { ...run, reason: 'overlapped', jobId: 'j' },
  ];

  expect(told('rpa_schedule_missed', { schedules })).toEqual([
    'Schedule Nightly close missed a run',
    '• Nightly close, due at 2026-01-02 03:04 UTC: missed. Look.',
    '• Nightly close, due at 2026-01-02 03:04 UTC: overlapped (job j). Look.',
  ]);
});
