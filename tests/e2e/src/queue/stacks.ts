import { sharedStack } from '@karma-rpa/testkit';
import { PATIENT } from '../jobs/scene.ts';
import { MAX_QUEUED } from './scene.ts';

/** What a test leaves in the queue expires, so that the next does not wait for refills of it. */
export function sharedQueueStack() {
  const env = { ...PATIENT, KARMA_MAX_QUEUED_JOBS: String(MAX_QUEUED), KARMA_QUEUE_INTERVAL_MS: '50' };
  const shared = sharedStack({ gateways: 2, dispatchers: 2, env });
  afterEach(() =>
    shared.stack.sql(`UPDATE dispatch.jobs SET queue_deadline = now() WHERE status = 'queued'`),
  );
  return shared;
}
