// What follows an attempt, for alerts and callbacks alike.
import { cleanText } from '@karma-rpa/protocol';
import { Counter } from 'prom-client';
import type { DeliveryFailure } from '../channels/failure.ts';
import type { Delivery } from '../db/entities.ts';

export const attemptsMade = new Counter({
  name: 'karma_delivery_attempts_total',
  help: 'Attempts to deliver an alert or a callback, by channel and by the status that they left it in.',
  labelNames: ['channel', 'status'] as const,
});

const MAX_ATTEMPTS = 13;
/** Room for the addresses of a whole subscription. */
const ERROR_LENGTH = 6000;
const MAX_BACK_OFF_MS = 4 * 3_600_000;
const MAX_RETRY_AFTER_MS = 24 * 3_600_000;

export type Outcome = Pick<Delivery, 'attempts' | 'status' | 'lastError'> & Partial<Delivery>;

/** What attempt number `attempts` changes about its delivery. */
export function outcomeOf(
  attempts: number,
  failure: DeliveryFailure | undefined,
  maxAttempts = MAX_ATTEMPTS,
): Outcome {
  if (!failure) return { attempts, status: 'delivered', lastError: null, deliveredAt: new Date() };
  const status = failure.advice.permanent || attempts >= maxAttempts ? 'failed' : 'pending';
  return { attempts, status, lastError: cleanText(failure.message, ERROR_LENGTH), ...failure.advice.settled };
}

export function delayAfter(made: number, { advice }: DeliveryFailure, firstRetryMs: number): number {
  const backOff = Math.min(firstRetryMs * 3 ** (made - 1), MAX_BACK_OFF_MS) * (1 + Math.random() / 5);
  return Math.ceil(Math.max(backOff, Math.min(advice.retryAfterMs ?? 0, MAX_RETRY_AFTER_MS)));
}
