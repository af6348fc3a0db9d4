import { RawJson, stringifyJson } from '@karma-rpa/protocol';
import type { GetCallbackContentResponse } from '@karma-rpa/rpc/sources';
import { isUnavailable, type Logger } from '@karma-rpa/runtime';
import type { Database } from '@karma-rpa/runtime/postgres';
import { DeliveryFailure, failureOf } from '../channels/failure.ts';
import { post } from '../channels/post.ts';
import { signatureHeaders } from '../channels/signature.ts';
import type { Config } from '../config.ts';
import type { Attempt, AttemptQueue } from '../deliveries/attempt-queue.ts';
import { AttemptRunner } from '../deliveries/attempt-runner.ts';
import { attemptsMade, delayAfter, outcomeOf, type Outcome } from '../deliveries/outcome.ts';
import type { CallbackSource } from './collect.ts';
import { shareOut } from './lines.ts';
import type { CallbackSecrets } from './secrets.ts';
import { countOpen, noteOutcome, openFronts, readDueLines, readOpen, type OpenCallback } from './store.ts';

const CONCURRENT_ATTEMPTS = 1000;
const OUR_OUTAGE = 'Part of this service is unavailable. It is sent once that has passed.';

/** Delivers each callback at least once, under one id. */
export class CallbackSender {
  readonly runner: AttemptRunner;

  constructor(
    private readonly db: Database,
    private readonly queue: AttemptQueue,
    private readonly source: CallbackSource,
    private readonly secrets: CallbackSecrets,
    private readonly config: Pick<Config, 'allowedPrivateRanges' | 'deliveryTimeoutMs' | 'deliveryRetryMs'>,
    private readonly log: Logger,
  ) {
    const take = (count: number): Promise<Attempt[]> => this.fillQueue().then(() => queue.take(count));
    this.runner = new AttemptRunner({ take }, CONCURRENT_ATTEMPTS, (attempt) => this.attempt(attempt), log);
  }

  private async fillQueue(): Promise<void> {
    const due = await readDueLines(this.db.sql);
    if (due.length === 0) return;
    await this.db.transaction(async (_orm, sql) => {
      const given = shareOut(due, await countOpen(sql));
      if (given.length > 0) await this.queue.add(sql, await openFronts(sql, given));
    });
  }

  private async attempt(attempt: Attempt): Promise<void> {
    const { db, queue } = this;
    const callback = await readOpen(db.sql, attempt.deliveryId);
    if (!callback) return queue.finish(db.sql, attempt);

    const [outcome, retryInMs] = await this.tryOnce(callback);
    await db.transaction(async (_orm, sql) => {
      await noteOutcome(sql, callback, outcome, retryInMs);
      await queue.finish(sql, attempt);
    });
    const { status, lastError } = outcome;
    attemptsMade.inc({ channel: 'callback', status });
    if (status === 'failed') this.log.warn({ ...callback, lastError }, 'gave up on a callback');
  }

  private async tryOnce(callback: OpenCallback): Promise<[Outcome, retryInMs?: number]> {
    const { event, subjectId, createdAt, attempts } = callback;
    const { deliveryRetryMs } = this.config;
    const content = this.source.getCallbackContent({ event, subjectId, at: createdAt });
    // An outage of dispatch uses up none of the receiver's attempts.
    if (await content.then(() => false, isUnavailable))
      return [{ attempts, status: 'pending', lastError: OUR_OUTAGE }, deliveryRetryMs];
    const failure = await failureOf(content.then((read) => this.send(callback, read)));
    const outcome = outcomeOf(attempts + 1, failure);
    return outcome.status === 'pending'
      ? [outcome, delayAfter(outcome.attempts, failure!, deliveryRetryMs)]
      : [outcome];
  }

  private async send(
    { id, workspaceId, event, createdAt }: OpenCallback,
    { url, dataJson }: GetCallbackContentResponse,
  ): Promise<void> {
    if (!url) throw new DeliveryFailure('What it was about is no longer kept.', { permanent: true });
    const body = stringifyJson({
      type: event,
      timestamp: createdAt,
      workspaceId,
      data: new RawJson(dataJson),
    });
    await post(
      url,
      body,
      signatureHeaders(id, body, await this.secrets.signingNow(workspaceId)),
      this.config,
    );
  }
}
