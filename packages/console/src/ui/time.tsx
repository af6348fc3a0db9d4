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

export function Moment({ at }: { at: string }): ReactNode {
  return (
    <time dateTime={at} title={at}>
      {formatMoment(at)}
    </time>
  );
}
