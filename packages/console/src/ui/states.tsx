import {
  CheckCircledIcon,
  CrossCircledIcon,
  ExclamationTriangleIcon,
  InfoCircledIcon,
} from '@radix-ui/react-icons';
import { Button, Spinner } from '@radix-ui/themes';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isRefusal } from '../api/client.ts';

export type Tone = 'good' | 'bad' | 'warn' | 'busy' | 'plain';

const ICONS = {
  good: CheckCircledIcon,
  bad: CrossCircledIcon,
  warn: ExclamationTriangleIcon,
  busy: Spinner,
  plain: InfoCircledIcon,
};

/** The words carry the meaning, and the colour only repeats it. */
export function Status({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return <span className={`status ${tone}`}>{children}</span>;
}

export function Tag({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return <span className={`tag ${tone}`}>{children}</span>;
}

export function Notice(props: { tone: Tone; title?: string; children?: ReactNode }): ReactNode {
  const { tone, title, children } = props;
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon aria-hidden />
      <div>
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
    </div>
  );
}

export function Problem({ error }: { error: Error | null }): ReactNode {
  return error && <Notice tone="bad">{error.message}</Notice>;
}

export function Empty(props: { title: string; children: ReactNode; action?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{props.title}</strong>
      <p className="hint">{props.children}</p>
      {props.action}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="empty hint loading" role="status">
      <Spinner size="3" /> Loading…
    </div>
  );
}

/** Whether the last try failed. What could not be loaded must not pass for nothing. */
export function hasFailed({ error, data, isPlaceholderData, errorUpdateCount }: UseQueryResult): boolean {
  // Until there is data, each new try clears the error.
  return error !== null || ((data === undefined || isPlaceholderData) && errorUpdateCount > 0);
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** Through an outage it keeps what it has and says so. After a refusal it shows nothing of it. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  const { data, error, dataUpdatedAt } = query;
  if (isRefusal(error)) return <Problem error={error} />;
  if (data === undefined || (query.isPlaceholderData && hasFailed(query))) {
    if (!hasFailed(query)) return <Loading />;
    const retry = (
      <Button variant="soft" onClick={() => void query.refetch()}>
        Try now
      </Button>
    );
    return (
      <Empty title="This could not be loaded" action={retry}>
        The server cannot be reached, or is not well. The console keeps trying.
      </Empty>
    );
  }
  return (
    <>
      {error && (
        <Notice tone="warn" title={`Not updated since ${new Date(dataUpdatedAt).toLocaleTimeString()}`}>
          {error.message} The console keeps trying.
        </Notice>
      )}
      {children(data)}
    </>
  );
}
