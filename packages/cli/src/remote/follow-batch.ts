import { setTimeout as sleep } from 'node:timers/promises';
import type { Batch } from '@karma-rpa/api';
import { CommandError, EXIT } from '../exit.ts';
import { describeProgress } from './batch-view.ts';
import { failureOf, toCommandError } from './failures.ts';
import { whileShowing } from './status-line.ts';
import { printable } from './terminal.ts';
import type { Api } from './workspace-api.ts';

const FIRST_PAUSE_MS = 100;
const POLL_MS = 1000;
/** A wait may last all night, and should outlast a restart of the servers. */
const OUTAGE_MS = 15 * 60_000;
/** Between two lines in a log. */
const LOG_EVERY_MS = 60_000;

function stoppedWaiting({ id }: Batch, { reason, message, details }: CommandError): CommandError {
  const advice = `The batch goes on. To follow it: karma-rpa batches wait ${id}`;
  return new CommandError(reason, `${message}\n${advice}`, EXIT.notEnded, {
    id,
    requestId: details.requestId,
  });
}

/** Waits for the batch's end, with a bar on a terminal, and otherwise a line on stderr now and then. */
export function followBatch(api: Api, first: Batch, asJson: boolean): Promise<Batch> {
  const stopped = stoppedWaiting(first, new CommandError('aborted', 'Stopped waiting.'));
  let logged = { line: '', at: performance.now() };
  function log(line: string): void {
    if (line === logged.line || performance.now() < logged.at + LOG_EVERY_MS) return;
    logged = { line, at: performance.now() };
    console.error(line);
  }

  return whileShowing(printable(describeProgress(first)), stopped, asJson, async (show) => {
    const tell = process.stderr.isTTY ? show : log;
    let [batch, answeredAt] = [first, performance.now()];
    for (let pauseMs = FIRST_PAUSE_MS; !batch.endedAt; pauseMs = Math.min(2 * pauseMs, POLL_MS)) {
      await sleep(pauseMs);
      try {
        batch = await api.call('GET /batches/{id}', { params: { id: first.id } });
        answeredAt = performance.now();
        tell(printable(describeProgress(batch)));
      } catch (error) {
        if (failureOf(error) === 'refused' || performance.now() > answeredAt + OUTAGE_MS)
          throw stoppedWaiting(first, toCommandError(error, api.target.url));
        tell('No answer from the server. Still trying: the batch does not depend on this command.');
      }
    }
    return batch;
  });
}
