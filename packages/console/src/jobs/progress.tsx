import { useQuery, useQueryClient } from '@tanstack/react-query';
import { Fragment, useLayoutEffect, useRef, type ReactNode } from 'react';
import { isRefusal, path, request } from '../api/request.ts';
import type { Job } from '../api/types.ts';
import { Bar } from '../ui/gauge.tsx';
import { useWorkspace } from '../workspace.ts';
import { formatMoment, plural } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';
import { hasFailed, Loaded } from '../ui/states.tsx';

interface ProgressPage {
  progress: { percent: number | null; message: string } | null;
  lines: { number: number; text: string; receivedAt: string; droppedBefore: number }[];
  cursor: number;
  hasMore: boolean;
}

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
  const workspaceId = useWorkspace().id;
  const cache = useQueryClient();
  const address = path`/jobs/${job.jobId}/progress`;
  const isLive = mayReportMore(job);
  const query = useQuery<ProgressPage>({
    // The job's end is a new key, so there is always one more look after it.
    queryKey: [address, isLive],
    placeholderData: () => cache.getQueryData([address, true]),
    async queryFn({ signal, queryKey }) {
      let known = cache.getQueryData<ProgressPage>(queryKey) ?? cache.getQueryData([address, true]);
      do {
        const page: ProgressPage = await request('GET', `${address}?cursor=${known?.cursor ?? 0}`, {
          workspaceId,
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
