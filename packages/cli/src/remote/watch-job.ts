import { setTimeout as sleep } from 'node:timers/promises';
import type { JobProgress } from '@karma-rpa/api';
import { isOpen, retry } from '@karma-rpa/protocol';
import { EXIT } from '../exit.ts';
import { failureOf, isUnanswered } from './failures.ts';
import { printable, printableJson, time } from './terminal.ts';
import type { Api } from './workspace-api.ts';

const POLL_MS = 500;
const ATTEMPT_MS = 15_000;
const OUTAGE_MS = 60_000;

/** Once the server has been reached, an outage is sat out. */
async function readPage(api: Api, id: string, last: JobProgress | undefined): Promise<JobProgress> {
  const giveUpAt = performance.now() + OUTAGE_MS;
  const given = { params: { id }, query: { cursor: last?.cursor ?? 0 } };
  return retry(
    () => api.call('GET /jobs/{id}/progress', { ...given, signal: AbortSignal.timeout(ATTEMPT_MS) }),
    (error) => (last ? isUnanswered(error) : failureOf(error) === 'lost') && performance.now() < giveUpAt,
  );
}

/** Prints until the job has ended. The machine's words always stand behind a mark of ours, so none can pose as one. */
export async function watchJob(api: Api, jobId: string, asJson: boolean): Promise<void> {
  const print = (event: object, text: string): void => console.log(asJson ? printableJson(event) : text);
  const said = (at: string, mark: string, words: string): string =>
    `${time(at)} ${mark} ${printable(words.replaceAll('\t', '    '))}`.trimEnd();

  // Nobody reads on, as after `| head`, and the job may take days.
  process.stdout.on('error', () => process.exit(EXIT.notEnded));

  for (let last: JobProgress | undefined; ;) {
    const page = await readPage(api, jobId, last);
    const { status, progress, lines, hasMore } = page;
    if (status !== last?.status && isOpen(status)) print({ type: 'status', status }, `The job is ${status}.`);
    for (const line of lines) {
      const gap = line.droppedBefore > 0 ? `(${line.droppedBefore} line(s) dropped)\n` : '';
      print({ type: 'log', ...line }, gap + said(line.receivedAt, '|', line.text));
    }
    if (!hasMore && progress && JSON.stringify(progress) !== JSON.stringify(last?.progress)) {
      const mark = progress.percent === null ? '>' : `${Math.floor(progress.percent)}%`;
      print({ type: 'progress', ...progress }, said(progress.reportedAt, mark, progress.message));
    }
    if (!hasMore && !isOpen(status)) return;
    // The latest progress belongs after the lines that came before it.
    last = hasMore ? { ...page, progress: last?.progress ?? null } : page;
    if (!hasMore) await sleep(POLL_MS);
  }
}
