import type { Item } from '@karma-rpa/api';
import type { ReactNode } from 'react';
import { useChange } from '../api/change.ts';
import { useApi, useLive } from '../api/hooks.ts';
import { QuietButton } from '../ui/button.tsx';
import { ChangeState } from '../ui/change-state.tsx';
import { plural } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';
import { Loaded, Status } from '../ui/states.tsx';
import { Moment } from '../ui/time.tsx';
import { useWorkspace } from '../workspace.ts';

type Callback = Item<'GET /jobs/{id}/callbacks'>;

export const DELIVERY_STATUSES = {
  pending: <Status tone="busy">Pending</Status>,
  delivered: <Status tone="good">Delivered</Status>,
  failed: <Status tone="bad">Failed</Status>,
};

const EVENTS: Record<Callback['event'], string> = {
  'job.ended': 'Outcome',
  'job.late_result': 'Late result',
  'batch.ended': 'End of the batch',
};

function CallbackState({
  event,
  status,
  attempts,
  lastError,
  nextAttemptAt,
  deliveredAt,
}: Callback): ReactNode {
  return (
    <div>
      <div className="row">
        {EVENTS[event]} {DELIVERY_STATUSES[status]}
      </div>
      <p className="hint">
        {deliveredAt && <Moment at={deliveredAt} />}
        {lastError && `${plural(attempts, 'attempt')}. ${lastError}`}
      </p>
      {lastError && nextAttemptAt && (
        <p className="hint">
          Next attempt: <Moment at={nextAttemptAt} />
        </p>
      )}
    </div>
  );
}

interface CallbacksProps {
  of: 'job' | 'batch';
  id: string;
  url: string | null;
  hasEnded: boolean;
}

/** Whether a job's or a batch's callback URL has been told. */
export function Callbacks({ of, id, url, hasEnded }: CallbacksProps): ReactNode {
  const api = useApi();
  const { canRun } = useWorkspace();
  const kind = of === 'job' ? 'jobs' : 'batches';
  const query = useLive(`GET /${kind}/{id}/callbacks`, { params: { id }, enabled: url !== null && hasEnded });
  const resend = useChange('Send again', () =>
    api(`POST /${kind}/{id}/callbacks/resend`, { params: { id } }),
  );
  if (url === null) return null;
  const again = canRun && query.data?.items.some(({ lastError }) => lastError) && (
    <QuietButton size="1" aria-busy={resend.isPending} onClick={() => resend.isPending || resend.mutate()}>
      Send again
    </QuietButton>
  );
  return (
    <Section title="Callback" actions={again}>
      <code className="id">{url}</code>
      <ChangeState change={resend} isRepeatable />
      {hasEnded ? (
        <Loaded query={query}>
          {({ items }) =>
            items.length > 0 ? (
              items.map((each) => <CallbackState key={each.id} {...each} />)
            ) : (
              <p className="hint">It has not been picked up yet, or is no longer on record.</p>
            )
          }
        </Loaded>
      ) : (
        <p className="hint">It is sent when the {of} ends.</p>
      )}
    </Section>
  );
}
