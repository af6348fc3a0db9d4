import { path, type Api } from './api.ts';
import type { Report } from './command.ts';
import { reportJob, type Job } from './job-view.ts';

interface Details {
  cancelledBy: { id: string; type: string | null; name: string | null } | null;
}

/** The job as it stands. A cancelled one also has `cancelledBy`, from its details. */
export async function reportStatus(api: Api, jobId: string): Promise<Report> {
  const answer = await api.call<Job>('GET', path`/jobs/${jobId}`);
  if (answer.data.status !== 'cancelled' && !answer.data.cancelRequestedAt) return reportJob(answer);

  const { cancelledBy } = (await api.call<Details>('GET', path`/jobs/${jobId}/details`)).data;
  const json = answer.json.replace(/}$/, () => `,"cancelledBy":${JSON.stringify(cancelledBy)}}`);
  const who = cancelledBy?.name ? `${cancelledBy.name} (${cancelledBy.id})` : cancelledBy?.id;
  return reportJob({ ...answer, json }, who);
}
