import type { Data } from '@karma-rpa/api';
import { ApiError } from '@karma-rpa/api/client';
import { Option, type Command } from 'commander';
import { CommandError, EXIT } from '../exit.ts';
import { addBatchFlags, readBatchFlags } from '../remote/batch-flags.ts';
import { describePreview, refusalOf } from '../remote/batch-preview.ts';
import { describeBatch, exitCodeOf, reportBatch, rowsOf } from '../remote/batch-view.ts';
import { remote, type Report } from '../remote/command.ts';
import { hasTerminal, isAllowed, YES, type Consent } from '../remote/confirm.ts';
import { followBatch } from '../remote/follow-batch.ts';
import { openFile, previewBatch, sendBatch, type Upload } from '../remote/send-batch.ts';
import { printable } from '../remote/terminal.ts';
import type { Api } from '../remote/workspace-api.ts';

interface RunOptions extends Consent, Record<string, unknown> {
  dryRun?: true;
  wait?: true;
  json?: true;
}

/** The preview of a file that would be accepted. Any other is shown, and refused. */
async function check(api: Api, upload: Upload, asJson: boolean): Promise<Data<'POST /batches/preview'>> {
  const preview = await previewBatch(api, upload, asJson);
  if (!preview.obstacle) return preview;
  const text = describePreview(preview);
  if (text) console.error(`${text}\n`);
  throw refusalOf(preview);
}

async function askFirst(api: Api, upload: Upload, asJson: boolean): Promise<void> {
  const preview = await check(api, upload, asJson);
  if (preview.sameAs) return;
  const toRun = preview.counts!.toRun;
  const question = toRun > 0 ? `Run ${rowsOf(toRun)}?` : 'No row is left to run. Make a batch all the same?';
  if (!(await isAllowed(describePreview(preview), question, {})))
    throw new CommandError('aborted', 'No row has run.');
}

/** A good file is read once. Only a refused one is sent again, for the preview that explains it. */
async function send(api: Api, upload: Upload, asJson: boolean): Promise<Data<'POST /batches'>> {
  try {
    return await sendBatch(api, upload, asJson);
  } catch (error) {
    if (error instanceof ApiError && ['unreadable_file', 'bad_rows'].includes(error.failure.reason))
      await check(api, upload, asJson);
    throw error;
  }
}

async function run(api: Api, options: RunOptions, path: string): Promise<Report> {
  const { dryRun, wait, yes, json = false } = options;
  const upload = { query: await readBatchFlags(api, options, path), file: await openFile(path) };
  if (dryRun) {
    const preview = await check(api, upload, json);
    return { data: preview, text: describePreview(preview) };
  }

  const asks = !yes && path !== '-' && hasTerminal();
  if (asks) await askFirst(api, upload, json);
  const accepted = await send(api, upload, json);
  if (accepted.repeated) console.error('This file was sent before. Nothing new has started.');
  else if (!asks) for (const note of accepted.notes) console.error(printable(note));
  if (!wait) {
    // A script must not take a file for accepted whose rows will never run.
    const isOff = accepted.status === 'cancelled' || accepted.status === 'cancelling';
    return {
      data: accepted,
      text: describeBatch(accepted),
      exitCode: isOff ? exitCodeOf(accepted) : EXIT.ok,
    };
  }

  if (!accepted.endedAt)
    console.error(`Waiting for batch ${accepted.id}. Ctrl-C ends the wait, not the batch.`);
  return reportBatch(api, { ...accepted, ...(await followBatch(api, accepted, json)) }, json);
}

export function addBatchRunCommand(batches: Command, exitCodes: string): void {
  const command = batches
    .command('run')
    .description('check every row of a spreadsheet, and make a job of each that has not run')
    .argument('<file>', 'CSV, XLSX or JSON lines, or - for stdin')
    .addOption(new Option('--dry-run', 'show what was read and what would run, and run nothing'))
    .option('--wait', 'show the progress until the batch has ended')
    .option(...YES);
  remote(
    addBatchFlags(command).addHelpText('after', exitCodes),
    [
      'batches run orders.csv --pool purchasing --capability submit_purchase_order --reference Order --map Quantity=qty --dry-run',
      'batches run orders.csv --pool purchasing --capability submit_purchase_order --reference Order --map Quantity=qty --skip-bad-rows --wait',
    ],
    run,
  );
}
