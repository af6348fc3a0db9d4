// What batches read of their jobs.
import type { WaitingFor } from '@karma-rpa/rpc/dispatch';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Job } from '../job/job.ts';
import { LISTED_COLUMNS } from './job-columns.ts';
import { WAITING_FOR } from './lanes.ts';

/** For each of these jobs: itself and its retries, in order. It is empty if the job is no longer kept. */
export async function readWithRetries(sql: Sql, jobIds: string[]): Promise<(jobId: string | null) => Job[]> {
  const jobs = new Map<string | null, Job>();
  for (let wanted = jobIds; wanted.length > 0;) {
    const read = await sql<Job>(`SELECT ${LISTED_COLUMNS} FROM dispatch.jobs j WHERE id = ANY ($1)`, [
      wanted,
    ]);
    for (const job of read) jobs.set(job.id, job);
    wanted = read.flatMap(({ retriedAs }) => (retriedAs && !jobs.has(retriedAs) ? retriedAs : []));
  }
  return (jobId) => {
    const chain: Job[] = [];
    for (let job = jobs.get(jobId); job; job = jobs.get(job.retriedAs)) chain.push(job);
    return chain;
  };
}

/** It costs as much as the workspace has slots in use. */
export function readRunningJobs(sql: Sql, workspaceId: string): Promise<{ id: string; batchId: string }[]> {
  return sql(
    `SELECT id, batch_id AS "batchId" FROM (
       SELECT id, batch_id, ended_at FROM dispatch.jobs WHERE holds_slot AND workspace_id = $1 OFFSET 0
     ) live WHERE batch_id IS NOT NULL AND ended_at IS NULL`,
    [workspaceId],
  );
}

/** For each batch with queued jobs: that of a held lane, which needs a person, or else that of its longest. */
export function readBatchWaits(
  sql: Sql,
  workspaceId: string,
): Promise<{ batchId: string; waitingFor: WaitingFor | null }[]> {
  return sql(
    `SELECT DISTINCT ON (batch_id) batch_id AS "batchId", ${WAITING_FOR} AS "waitingFor" FROM dispatch.lanes l
     WHERE workspace_id = $1 AND batch_id IS NOT NULL ORDER BY batch_id, held DESC, depth DESC`,
    [workspaceId],
  );
}

const TEXTS = {
  input: 'input_json',
  output: 'CASE WHEN late_at IS NULL THEN output_json ELSE late_output_json END',
};

/** A text of each of the first of these jobs: as many as it takes to pass `maxBytes`. */
export async function readJobTexts(
  sql: Sql,
  which: keyof typeof TEXTS,
  jobIds: (string | undefined)[],
  maxBytes: number,
): Promise<string[]> {
  const rows = await sql<{ text: string }>(
    `SELECT coalesce(text, '') AS text FROM (
       SELECT text, place, sum(coalesce(octet_length(text), 0)) OVER (ORDER BY place) - coalesce(octet_length(text), 0) AS before
       FROM unnest($1::uuid[]) WITH ORDINALITY AS asked (id, place)
       LEFT JOIN LATERAL (SELECT ${TEXTS[which]} AS text FROM dispatch.jobs j WHERE j.id = asked.id OFFSET 0) job ON true
     ) sized WHERE before < $2 ORDER BY place`,
    [jobIds, maxBytes],
  );
  return rows.map(({ text }) => text);
}

/** For WHERE: the job with this id has ended without success. */
export function hasFailed(jobId: string): string {
  return `(SELECT reason IS NOT NULL FROM dispatch.jobs WHERE id = ${jobId})`;
}
