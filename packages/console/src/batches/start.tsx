import type { BatchPreview, Query } from '@karma-rpa/api';
import { BATCH_LIMITS, DEFAULT_BATCH_PRIORITY } from '@karma-rpa/protocol/batches';
import { LIMITS } from '@karma-rpa/protocol/limits';
import { Button } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useIsShown, useLeaveWarning } from '../api/change.ts';
import { isUnanswered } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { TextInput } from '../ui/fields.tsx';
import { useSubmit } from '../ui/form.tsx';
import { formatCount, plural } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';
import { Notice } from '../ui/states.tsx';
import { readInstant } from '../ui/time-range.ts';

interface StartProps {
  file: File;
  query: Query<'POST /batches'>;
  /** Of this very file and query. None while that is on its way. */
  preview?: BatchPreview;
}

function describePlan(preview: BatchPreview | undefined): ReactNode {
  if (!preview) return 'The file is not checked yet.';
  const { counts, obstacle, sameAs } = preview;
  if (sameAs)
    return (
      <>
        This file was sent before, so nothing would start.{' '}
        <Link to={`/batches/${sameAs}`}>Open that batch</Link>
      </>
    );
  if (obstacle || !counts)
    return counts?.invalid
      ? 'Nothing runs while the file has bad rows.'
      : 'Nothing runs until the file can be read.';
  const parts = [
    `${formatCount(counts.toRun)} to run`,
    counts.again > 0 && `${formatCount(counts.again)} of them again`,
    counts.skipped > 0 && `${formatCount(counts.skipped)} sent before`,
    counts.invalid > 0 && `${formatCount(counts.invalid)} bad and left out`,
  ];
  return `${plural(counts.total, 'row')}: ${parts.filter(Boolean).join(', ')}.`;
}

export function Start({ file, query, preview }: StartProps): ReactNode {
  const api = useApi();
  const [, navigate] = useLocation();
  const isShown = useIsShown();
  const change = useSubmit(`Run ${file.name}`, async ({ name, notBefore, priority, callbackUrl }) => {
    const { id } = await api('POST /batches', {
      file,
      query: {
        ...query,
        name: name?.trim() || undefined,
        notBefore: readInstant(notBefore),
        priority: priority ? Number(priority) : undefined,
        callbackUrl: callbackUrl || undefined,
      },
    });
    if (isShown.current) navigate(`/batches/${id}`);
  });
  useLeaveWarning(change.isPending);
  const toRun = preview && !preview.obstacle && !preview.sameAs ? (preview.counts?.toRun ?? 0) : 0;

  return (
    <Section title="Run">
      <form
        className="stack"
        // A key pressed in a field must not start thousands of jobs.
        onKeyDown={(event) =>
          event.key === 'Enter' && event.target instanceof HTMLInputElement && event.preventDefault()
        }
        onSubmit={(event) => {
          event.preventDefault();
          if (!change.isPending) change.mutate(event.currentTarget);
        }}
      >
        <div className="pair">
          <TextInput
            key={file.name}
            label="Name"
            name="name"
            maxLength={BATCH_LIMITS.nameLength}
            defaultValue={[...file.name].slice(0, BATCH_LIMITS.nameLength).join('')}
          />
          <TextInput
            label="Not before"
            hint="In your time zone. Empty starts as soon as the machines and opening hours allow."
            name="notBefore"
            type="datetime-local"
          />
        </div>
        <details>
          <summary>More options</summary>
          <div className="pair">
            <TextInput
              label="Priority"
              hint="Below 0, single jobs go first."
              name="priority"
              type="number"
              min={-LIMITS.priority}
              max={LIMITS.priority}
              defaultValue={DEFAULT_BATCH_PRIORITY}
            />
            <TextInput
              label="Callback URL"
              hint="It is told when the batch ends."
              name="callbackUrl"
              type="url"
              maxLength={LIMITS.urlLength}
            />
          </div>
        </details>
        {change.error && (
          <Notice tone="bad">
            {change.error.message}
            {isUnanswered(change.error) &&
              ' The batch may have been accepted. Send it again to find out: no row runs twice.'}
          </Notice>
        )}
        <div className="row">
          <Button disabled={toRun === 0} aria-busy={change.isPending}>
            {toRun > 0 ? `Run ${plural(toRun, 'row')}` : 'Run'}
          </Button>
          <p role="status" className="hint">
            {change.isPending ? 'Sending the file…' : describePlan(preview)}
          </p>
        </div>
      </form>
    </Section>
  );
}
