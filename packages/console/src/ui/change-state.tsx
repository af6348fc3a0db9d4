import { useEffect, useState, type MouseEvent, type ReactNode } from 'react';
import { useLeaveWarning, type Change } from '../api/change.ts';
import { isUnanswered } from '../api/client.ts';
import { dismissLateFailure, useLateFailures } from '../api/late-failures.ts';
import { QuietButton } from './button.tsx';
import { Notice } from './states.tsx';

const SLOW_MS = 3000;

/** What answers the first half of a double click must not receive the second. */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest('button')) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Shows its content once it has been mounted for longer than an answer usually takes. */
export function WhenSlow({ children }: { children: ReactNode }): ReactNode {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), SLOW_MS);
    return () => clearTimeout(timer);
  }, []);
  return isSlow && children;
}

interface ChangeStateProps {
  change: Pick<Change, 'isPending' | 'error' | 'stopWaiting'>;
  /** Whether it was done makes no difference to the person, who just sends it again. */
  isRepeatable?: boolean;
}

/** The way out of a request that hangs, or why it failed. */
export function ChangeState({ change, isRepeatable }: ChangeStateProps): ReactNode {
  const { isPending, error, stopWaiting } = change;
  useLeaveWarning(isPending && !isRepeatable);
  if (isPending) {
    return (
      <WhenSlow>
        <Notice tone="busy" title="The server has not answered yet">
          <QuietButton onClick={stopWaiting}>Stop waiting</QuietButton>
        </Notice>
      </WhenSlow>
    );
  }
  if (!error) return null;
  if (isRepeatable || !isUnanswered(error)) return <Notice tone="bad">{error.message}</Notice>;
  return (
    <Notice tone="bad" title="This may have been done all the same">
      {error.message} Look at the page before you send it again.
    </Notice>
  );
}

export function LateFailures(): ReactNode {
  const failures = useLateFailures();
  if (failures.length === 0) return null;
  return (
    <div className="late-failures stack close">
      {failures.map((failure, index) => (
        <Notice
          key={index}
          tone="bad"
          title={`“${failure.what}” ${isUnanswered(failure.error) ? 'may or may not have been done' : 'failed'}`}
        >
          <p>{failure.error.message}</p>
          <QuietButton onClick={() => dismissLateFailure(failure)}>Dismiss</QuietButton>
        </Notice>
      ))}
    </div>
  );
}
