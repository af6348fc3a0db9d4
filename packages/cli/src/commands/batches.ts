import type { Batch } from '@karma-rpa/api';
import { ROW_OUTCOMES, type RowOutcome } from '@karma-rpa/protocol/batches';
import { SHEET_LIMITS } from '@karma-rpa/sheets/limits';
import { Option, type Command } from 'commander';
import { EXIT } from '../exit.ts';
import { wholeNumber } from '../options.ts';
import { batchTable, describeBatch, reportBatch, rowsOf, rowTable } from '../remote/batch-view.ts';
import { remote, subcommandsOn, type Report } from '../remote/command.ts';
import { confirm, YES, type Consent } from '../remote/confirm.ts';
import { addExportOptions, exportTable, type ExportOptions } from '../remote/export.ts';
import { followBatch } from '../remote/follow-batch.ts';
import type { Api } from '../remote/workspace-api.ts';
import { addBatchRunCommand } from './batch-run.ts';
import { wholeQueueTimeout } from './held-jobs.ts';

const EXIT_CODES = `
Exit codes:
  ${EXIT.ok}  every row that was to run has succeeded, or without --wait was accepted
  ${EXIT.failed}  the command failed, and started no row
  ${EXIT.didNotRun}  some rows were not done, and none of those changed anything
  ${EXIT.mayHaveRun}  some rows did not succeed, but may have run
  ${EXIT.notEnded}  the batch has not ended`;

interface Printing {
  json?: boolean;
}

const getBatch = (api: Api, id: string): Promise<Batch> => api.call('GET /batches/{id}', { params: { id } });

const said = (words: string, batch: Batch): Report => ({
  data: batch,
  text: `${words}\n\n${describeBatch(batch)}`,
});

async function exportBatch(
  api: Api,
  options: ExportOptions & { failed?: true },
  id: string,
): Promise<Report> {
  const { endedAt, counts } = await getBatch(api, id);
  if (!endedAt) console.error(`The batch has not ended: ${rowsOf(counts.queued + counts.running)} to go.`);
  return exportTable(options, (format, signal) =>
    api.download('GET /batches/{id}/export', {
      params: { id },
      query: { format, only: options.failed && 'failed' },
      signal,
    }),
  );
}

async function cancel(api: Api, consent: Consent, id: string): Promise<Report> {
  const { counts, endedAt } = await getBatch(api, id);
  if (counts.queued > 0)
    await confirm(`Cancelling the batch ends ${rowsOf(counts.queued)} in the queue.`, consent);
  const batch = await api.call('POST /batches/{id}/cancel', { params: { id }, signal: wholeQueueTimeout() });
  return said(endedAt ? 'The batch had already ended.' : 'No more rows start. Those that run go on.', batch);
}

async function retry(
  api: Api,
  { wait, json = false }: Printing & { wait?: true },
  id: string,
): Promise<Report> {
  const batch = await api.call('POST /batches/{id}/retry', { params: { id }, signal: wholeQueueTimeout() });
  const { failed, needsLook, cancelled } = batch.counts;
  const left = failed + needsLook + cancelled;
  const rest = ` Left alone: ${rowsOf(left)}. Correct the file and send it again, or see "jobs check" and "jobs retry".`;
  const words = `Retrying ${rowsOf(batch.retried)}.${left > 0 ? rest : ''}`;
  if (!wait) return said(words, batch);
  console.error(words);
  return reportBatch(api, { ...batch, ...(await followBatch(api, batch, json)) }, json);
}

export function addBatchCommands(program: Command): void {
  const batches = program
    .command('batches')
    .description('run the rows of a spreadsheet, and export their results');
  const onBatch = subcommandsOn(batches, '<batch-id>');
  addBatchRunCommand(batches, EXIT_CODES);

  remote(
    batches
      .command('list')
      .description('list batches, newest first')
      .option('--open', 'only those that have not ended')
      .option('--capability <name>', 'only those of this capability')
      .option('-n, --limit <n>', 'how many', wholeNumber(1, 100_000), 20),
    ['batches list'],
    async (api, { open, capability, limit }: { open?: true; capability?: string; limit: number }) => {
      const data = await api.list('GET /batches', { query: { open, capability } }, limit);
      return { data, text: batchTable(data) };
    },
  );

  remote(
    onBatch('show', 'show a batch, with its progress and first failures')
      .alias('status')
      .addHelpText('after', EXIT_CODES),
    ['batches show "$BATCH"'],
    async (api, { json = false }: Printing, id: string) => reportBatch(api, await getBatch(api, id), json),
  );

  remote(
    onBatch('wait', 'show the progress until the batch has ended').addHelpText('after', EXIT_CODES),
    ['batches wait "$BATCH"'],
    async (api, { json = false }: Printing, id: string) =>
      reportBatch(api, await followBatch(api, await getBatch(api, id), json), json),
  );

  remote(
    onBatch('rows', "list a batch's rows with their jobs, in the file's order")
      .addOption(new Option('--outcome <outcome>', 'only these').choices(ROW_OUTCOMES))
      .option('-n, --limit <n>', 'how many', wholeNumber(1, SHEET_LIMITS.rows), 200),
    ['batches rows "$BATCH" --outcome invalid'],
    async (api, { outcome, limit }: { outcome?: RowOutcome; limit: number }, id: string) => {
      const rows = await api.list(
        'GET /batches/{id}/rows',
        { params: { id }, query: { outcome } },
        limit + 1,
      );
      if (rows.length > limit) console.error(`These are the first ${rowsOf(limit)}. --limit shows more.`);
      const data = rows.slice(0, limit);
      return { data, text: rowTable(data, 'No such rows.') };
    },
  );

  remote(
    addExportOptions(
      onBatch('export', "print the file's columns with each row's outcome and output, as CSV"),
    ).option('--failed', 'leave out the rows that succeeded or have not ended'),
    ['batches export "$BATCH" --output results.xlsx', 'batches export "$BATCH" --failed'],
    exportBatch,
  );

  remote(
    onBatch('pause', 'start no more of its rows for now'),
    ['batches pause "$BATCH"'],
    async (api, _options, id: string) =>
      said(
        'No more rows start. Those that run go on.',
        await api.call('POST /batches/{id}/pause', { params: { id } }),
      ),
  );

  remote(onBatch('resume', 'end its pause'), ['batches resume "$BATCH"'], async (api, _options, id: string) =>
    said('The batch goes on.', await api.call('POST /batches/{id}/resume', { params: { id } })),
  );

  remote(onBatch('cancel', 'cancel its queued rows').option(...YES), ['batches cancel "$BATCH"'], cancel);

  remote(
    onBatch('retry', 'run the failed and cancelled rows again that changed nothing')
      .option('--wait', 'show the progress until the batch has ended')
      .addHelpText('after', EXIT_CODES),
    ['batches retry "$BATCH"'],
    retry,
  );
}
