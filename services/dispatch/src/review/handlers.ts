import { asId } from '@karma-rpa/protocol';
import { apiKeyOf, onBehalfOf, type Calls, type Handlers } from '@karma-rpa/rpc';
import type { OverviewServiceService } from '@karma-rpa/rpc/overview';
import type { ReviewServiceService } from '@karma-rpa/rpc/review';
import { Fault } from '@karma-rpa/runtime';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Policy } from '../access/policy.ts';
import {
  countClientsLastHour,
  countLastHour,
  countNeedingLook,
  countSeatsInUse,
  readRecentJobs,
  readSeatHolders,
} from '../db/job-figures.ts';
import { getJob, jobNotFound, readDetails } from '../db/jobs.ts';
import { PER_RESOURCE } from '../db/usage.ts';
import { markChecked } from '../lifecycle/checks.ts';

export function reviewHandlers(
  sql: Sql,
  policy: Policy,
  overview: Calls<OverviewServiceService>,
): Handlers<ReviewServiceService> {
  return {
    async getJobDetails({ jobId }, call) {
      const job = await getJob(sql, await policy.authorize(call, 'read'), jobId);
      const details = await readDetails(sql, job.id);
      if (!details) throw jobNotFound();
      return details;
    },

    async checkJob({ jobId, note, sawLateResult }, call) {
      const job = await getJob(sql, await policy.authorize(call, 'admin'), jobId);
      if (job.status === 'queued' && job.needsLook) {
        throw new Fault('conflict', 'job_held', 'The job is held after a restore. Release it or cancel it.');
      }
      // Another admin may just have checked it. A note is kept all the same.
      if (!job.needsLook && !note) return {};
      if (job.needsLook && job.lateAt && sawLateResult === false) {
        throw new Fault('conflict', 'late_result_unseen', 'A late result has just come. Look at it first.');
      }
      // The record comes first. A crash in between leaves a record of an attempt, never an act without one.
      await overview.recordJobCheck({ jobId: job.id, clientId: job.clientId ?? '', note }, onBehalfOf(call));
      if (job.needsLook) await markChecked(sql, job);
      return {};
    },

    countJobs: async (_request, call) => countNeedingLook(sql, await policy.authorize(call, 'read')),

    async getClientActivity(request, call) {
      const clientId = asId(request.clientId) ?? '';
      const caller = await policy.resolve({ apiKey: apiKeyOf(call), clientId, capability: '' }, 'read');
      if (caller.clients.length === 0)
        throw new Fault('not_found', 'client_not_found', 'This workspace has no such client.');
      return {
        jobsLastHour: await countClientsLastHour(sql, caller, clientId),
        recentJobs: await readRecentJobs(sql, caller, clientId),
      };
    },

    async getResourceUse({ resourceId, capabilities }, call) {
      const caller = await policy.authorize(call, 'read');
      return {
        seatsInUse: await countSeatsInUse(sql, caller.workspaceId, capabilities),
        jobsLastHour: await countLastHour(sql, PER_RESOURCE, resourceId),
        holders: await readSeatHolders(sql, caller, capabilities),
      };
    },
  };
}
