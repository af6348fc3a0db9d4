import { job } from '@karma-rpa/api';
import { stringifyJson } from '@karma-rpa/protocol';
import { Job, JobStatus } from '@karma-rpa/rpc/dispatch';
import { viewJob } from '../jobs/view.ts';
import { toAnswer } from './to-answer.ts';

test("an answer has the contract's fields and no other, null for what is unset, and JSON as it was written", () => {
  const message = Job.create({
    jobId: 'j',
    capability: 'echo',
    status: JobStatus.JOB_STATUS_TIMED_OUT,
    createdAt: new Date(0),
    blockingJobIds: ['other'],
    lateResult: { success: true, outputJson: '[1.0, 12345678901234567890]', receivedAt: new Date(1) },
  });

  const text = stringifyJson(toAnswer(job, viewJob(message)));

  expect(Object.keys(JSON.parse(text))).toEqual(Object.keys(job.shape));
  expect(JSON.parse(text)).toMatchObject({
    status: 'timed_out',
    pool: null,
    output: null,
    endedAt: null,
    success: false,
    priority: 0,
  });
  expect(text).toContain(
    '"lateResult":{"success":true,"output":[1.0, 12345678901234567890],"error":null,"reason":null,"cost":null,"receivedAt":"1970-01-01T00:00:00.001Z"}',
  );
});
