import { cancellation } from '@karma-rpa/api';
import type { Cancellation } from '@karma-rpa/protocol';
import { retryFor } from '@karma-rpa/runtime';
import { z } from 'zod';
import { OUTAGE_PATIENCE_MS } from '../jobs/submit.ts';
import { answerJob, jobAnswer, jobId } from './job-answer.ts';
import { AFTER_CANCEL } from './next.ts';
import { tool } from './tool.ts';

export const cancelJob = tool({
  name: 'cancel_job',
  title: 'Cancel a job',
  description:
    'Ends a queued job, or asks the machine to stop one that it runs. It undoes nothing: a job that is stopped ' +
    'halfway can leave its work half done. It is safe to repeat.',
  inputSchema: z.strictObject({ jobId }),
  outputSchema: jobAnswer.extend({ cancellation: cancellation.optional() }),
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: true },
  async call({ jobId }, { dispatch, caller }) {
    const { job, cancellation } = await retryFor(OUTAGE_PATIENCE_MS, () =>
      dispatch.cancelJob({ jobId }, caller),
    );
    const answer = answerJob(job!);
    return { ...answer, next: AFTER_CANCEL[cancellation as Cancellation] ?? answer.next, cancellation };
  },
});
