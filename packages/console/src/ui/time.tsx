import { useEffect, useState, type ReactNode } from 'react';
import { serverNow } from '../api/client.ts';
import { formatAge, formatMoment } from './format.ts';

export function useNow(everyMs: number): number {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick((count) => count + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return serverNow();
}

export function Ago({ at }: { at: string }): ReactNode {
  return (
    <time dateTime={at} title={formatMoment(at)}>
      {formatAge(useNow(15_000) - Date.parse(at))}
    </time>
  );
}

const MINUTE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const formatMinute = (at: string): string => MINUTE.format(new Date(at));

/** For a list's cell: the date and time, and the age below them. */
export function Dated({ at }: { at: string }): ReactNode {
  return (
    <>
      <time dateTime={at} title={formatMoment(at)}>
        {formatMinute(at)}
      </time>
      <div className="hint">{formatAge(useNow(15_000) - Date.parse(at))}</div>
    </>
  );
}

export function Moment({ at }: { at: string }): ReactNode {
  return (
    <time dateTime={at} title={at}>
      {formatMoment(at)}
    </time>
  );
}
