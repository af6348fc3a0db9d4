import { setTimeout as sleep } from 'node:timers/promises';
import { isOpen, type JobStatus } from '@karma-rpa/protocol';
import { path, Unanswered, type Api } from './api.ts';
import { EXIT } from '../exit.ts';
import { printable, printableJson, time } from './terminal.ts';

const POLL_MS = 500;
const ATTEMPT_MS = 15_000;
const OUTAGE_MS = 60_000;

interface ProgressPage {
  status: JobStatus;
  progress: { percent: number | null; message: string; reportedAt: string } | null;
  lines: { number: number; text: string; receivedAt: string; droppedBefore: number }[];
  cursor: number;
  hasMore: boolean;
}

/** Once the server has been reached, an outage is sat out. */
async function readPage(api: Api, route: string, isFirst: boolean): Promise<ProgressPage> {
  const giveUpAt = performance.now() + OUTAGE_MS;
  for (; ; await sleep(POLL_MS)) {
    try {
      return (await api.call<ProgressPage>('GET', route, undefined, ATTEMPT_MS)).data;
    } catch (error) {
      if (!(error instanceof Unanswered) || (isFirst && error.neverSent) || performance.now() > giveUpAt)
        throw error;
    }
  }
}

/** Prints until the job has ended. The machine's words always stand behind a mark of ours, so none can pose as one. */
export async function followJob(api: Api, jobId: string, asJson: boolean): Promise<void> {
  const print = (event: object, text: string): void =>
    console.log(asJson ? printableJson(JSON.stringify(event)) : text);
  const said = (at: string, mark: string, words: string): string =>
    `${time(at)} ${mark} ${printable(words.replaceAll('\t', '    '))}`.trimEnd();

  // Nobody reads on, as after `| head`, and the job may take days.
  process.stdout.on('error', () => process.exit(EXIT.notEnded));

  for (let last: ProgressPage | undefined; ;) {
    const page = await readPage(api, `${path`/jobs/${jobId}/progress`}?cursor=${last?.cursor ?? 0}`, !last);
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
