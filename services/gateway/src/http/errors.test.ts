import { internal, unavailable } from '@karma-rpa/runtime';
import { answerError } from './errors.ts';
import { jobHandlers } from './handlers/jobs.ts';

function answerTo(error) {
  const logged = [];
  const { status, reason, more, headers } = answerError(error, { error: ({ err }) => logged.push(err) });
  return { status, reason, ...more, retryAfter: headers['retry-after'], logged };
}

test('a fault of ours is a 500 that is logged once and invites no retry, and an outage is a 503', () => {
  const bug = new TypeError('x is not a function');
  const ours = { status: 500, reason: 'internal_error', retryAfter: undefined };

  expect(answerTo(bug)).toMatchObject({ ...ours, logged: [bug] });
  expect(answerTo(internal())).toMatchObject({ ...ours, logged: [] });
  expect(answerTo(unavailable())).toMatchObject({ status: 503, reason: 'unavailable', retryAfter: '1' });
});

test('after a fault of ours in a dispatch, the job may have run', async () => {
  const handlers = jobHandlers({ dispatch: { dispatchJob: () => Promise.reject(internal()) } });

  const error = await handlers['POST /jobs']({ body: {}, bodyText: '{}' }).catch((thrown) => thrown);

  expect(answerTo(error)).toMatchObject({ status: 500, reason: 'internal_error', mayHaveRun: true });
});
