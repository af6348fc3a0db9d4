import { destination, pino, type DestinationStream, type Logger } from 'pino';
import { isUnavailable } from './fault.ts';
import { isOutage } from './outage.ts';
import { mapToSources } from './source-map.ts';

export type { Logger };

/** Drivers hang queries, parameters and commands on their errors, so only these fields are logged. */
function describeError(error: unknown, inOutage = false): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { code } = error as { code?: unknown };
  const cause =
    error.cause === undefined ? undefined : describeError(error.cause, inOutage || isUnavailable(error));
  const stack = cause || inOutage || isOutage(error) ? undefined : mapToSources(error.stack ?? '');
  return { message: error.message, code, stack, cause };
}

export function createLogger(service: string, level: string, output?: DestinationStream): Logger {
  return pino(
    {
      level,
      base: { service, pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: (error) => describeError(error) },
    },
    // Lines that come during a write share the next one, and an exit flushes them. A reader that stalls loses lines,
    // and stops nothing.
    output ?? destination({ sync: false, maxLength: 16 * 1024 * 1024 }),
  );
}
