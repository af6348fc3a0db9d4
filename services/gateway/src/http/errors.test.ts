import { internal, unavailable } from '@karma-rpa/runtime';
import { replyToError } from './errors.ts';
import { jobRoutes } from './routes/jobs.ts';

function answerTo(error) {
  const logged = [];
  const { status, body, headers } = replyToError(error, { error: ({ err }) => logged.push(err) });
  return { status, ...body, retryAfter: headers['retry-after'], logged };
}

test('a fault of ours is a 500 that is logged once and invites no retry, and an outage is a 503', () => {
  const bug = new TypeError('x is not a function');
  const ours = { status: 500, reason: 'internal_error', retryAfter: undefined };

  expect(answerTo(bug)).toMatchObject({ ...ours, logged: [bug] });
  expect(answerTo(internal())).toMatchObject({ ...ours, logged: [] });
  expect(answerTo(unavailable())).toMatchObject({ status: 503, reason: 'unavailable', retryAfter: '1' });
});

test('after a fault of ours in a dispatch, the job may have run', async () => {
  const [dispatchJob] = jobRoutes({ dispatchJob: () => Promise.reject(internal()) });

  const error = await dispatchJob.handle({ body: {}, rawMember: () => '{}' }).catch((thrown) => thrown);

  expect(answerTo(error)).toMatchObject({ status: 500, reason: 'internal_error', mayHaveRun: true });
});
