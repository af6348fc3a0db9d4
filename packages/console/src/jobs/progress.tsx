import type { Data, Job } from '@karma-rpa/api';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { Fragment, useLayoutEffect, useRef, type ReactNode } from 'react';
import { isRefusal } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { formatMoment, plural } from '../ui/format.ts';
import { Bar } from '../ui/gauge.tsx';
import { Section } from '../ui/page.tsx';
import { hasFailed, Loaded } from '../ui/states.tsx';

type ProgressPage = Data<'GET /jobs/{id}/progress'>;

const POLL_MS = 1000;
/** As many as the server keeps. A page that stays open would otherwise gather them without end. */
const SHOWN_LINES = 5000;

/** A machine may go on after its job has timed out, for as long as it holds the slot. */
export const mayReportMore = (job: Job): boolean => !job.endedAt || job.holdsSlot;

function Log({ lines }: Pick<ProgressPage, 'lines'>): ReactNode {
  const box = useRef<HTMLPreElement>(null);
  const follows = useRef(true);
  useLayoutEffect(() => {
    if (follows.current) box.current!.scrollTop = box.current!.scrollHeight;
  }, [lines]);
  return (
    <pre
      ref={box}
      className="json log"
      tabIndex={0}
      role="group"
      aria-label="Log"
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        follows.current = scrollHeight - scrollTop - clientHeight < 24;
      }}
    >
      {lines.map(({ number, text, receivedAt, droppedBefore }, index) => {
        const missing = index === 0 ? number - 1 : droppedBefore;
        return (
          <Fragment key={number}>
            {missing > 0 && <span className="gap">{plural(missing, 'line')} dropped</span>}
            <span title={formatMoment(receivedAt)}>{text}</span>
          </Fragment>
        );
      })}
    </pre>
  );
}

/** Nothing, for a job that reports nothing. */
export function JobProgress({ job }: { job: Job }): ReactNode {
  const api = useApi();
  const cache = useQueryClient();
  const id = job.jobId;
  const isLive = mayReportMore(job);
  const query = useQuery<ProgressPage>({
    // The job's end is a new key, so there is always one more look after it.
    queryKey: ['progress', id, isLive],
    placeholderData: () => cache.getQueryData(['progress', id, true]),
    async queryFn({ signal, queryKey }) {
      let known = cache.getQueryData<ProgressPage>(queryKey) ?? cache.getQueryData(['progress', id, true]);
      do {
        const page: ProgressPage = await api('GET /jobs/{id}/progress', {
          params: { id },
          query: { cursor: known?.cursor ?? 0 },
          signal,
        });
        known = { ...page, lines: [...(known?.lines ?? []), ...page.lines].slice(-SHOWN_LINES) };
      } while (known.hasMore);
      return known;
    },
    refetchInterval: ({ state: { error } }) => !isRefusal(error) && (isLive || error !== null) && POLL_MS,
  });
  if (!query.data?.progress && !query.data?.lines.length && !hasFailed(query)) return null;

  return (
    <Section title="Progress">
      <Loaded query={query}>
        {({ progress, lines }) => (
          <>
            {progress && (
              <div className="job-progress" role="status">
                <span>{progress.message}</span>
                {progress.percent !== null && (
                  <>
                    <strong>{Math.floor(progress.percent)}%</strong>
                    <Bar
                      share={progress.percent / 100}
                      tone={job.success ? 'good' : isLive ? 'busy' : 'plain'}
                    />
                  </>
                )}
              </div>
            )}
            {lines.length > 0 && <Log lines={lines} />}
          </>
        )}
      </Loaded>
    </Section>
  );
}
