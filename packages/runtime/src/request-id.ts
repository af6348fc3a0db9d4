// A request's id is handed on in plain sight: in a child logger, and in the options of each call made for it. So work
// that is batched or runs later inherits nobody's. AsyncLocalStorage would triple the cost of every `await` on Node 20.
import { randomUUID } from 'node:crypto';

const SAFE_ID = /^[\w.:-]{1,64}$/;

/** The id that a caller supplied, if it is safe to log and to send on, or else a new one. */
export function readRequestId(supplied: unknown): string {
  return typeof supplied === 'string' && SAFE_ID.test(supplied) ? supplied : randomUUID();
}

const FAILURE_LINES_PER_SECOND = 20;
const failureLines = { second: 0, count: 0 };

/** A failed request gets a line under its id. An outage or a flood fails thousands alike, so there is a limit. */
export function mayLogFailure(): boolean {
  const second = Math.floor(performance.now() / 1000);
  if (second !== failureLines.second) Object.assign(failureLines, { second, count: 0 });
  return ++failureLines.count <= FAILURE_LINES_PER_SECOND;
}
