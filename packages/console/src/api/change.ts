import { NoAnswer } from '@karma-rpa/api/client';
import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query';
import { useEffect, useRef, type RefObject } from 'react';
import { isRefusal, isUnanswered, throwWithAdvice } from './client.ts';
import { reportLateFailure } from './late-failures.ts';

export type Change<Input = void, Result = unknown> = UseMutationResult<Result, Error, Input> & {
  /** Takes the request as unanswered. It may still arrive. */
  stopWaiting: () => void;
};

/** Asks before a reload or a closed tab takes the answer to a request with it. */
export function useLeaveWarning(isWaiting: boolean): void {
  useEffect(() => {
    if (!isWaiting) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [isWaiting]);
}

/** Whether the component is still on the page, for an answer that comes later. */
export function useIsShown(): RefObject<boolean> {
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => void (isShown.current = false);
  }, []);
  return isShown;
}

/** A change counts as done once the page shows it. `what` names it, should it fail after its page was left. */
export function useChange<Input = void, Result = unknown>(
  what: string,
  change: (input: Input) => Promise<Result>,
): Change<Input, Result> {
  const cache = useQueryClient();
  const stop = useRef<() => void>(undefined);
  const isShown = useIsShown();

  const mutation = useMutation({
    async mutationFn(input: Input) {
      const stopped = new Promise<void>((resolve) => (stop.current = resolve));
      const result = await Promise.race([change(input), stopped.then(() => throwWithAdvice(new NoAnswer()))]);
      await Promise.race([cache.invalidateQueries(), stopped]);
      return result;
    },
    onError(error) {
      // It may have been done without an answer, or refused because the page is out of date.
      if (isUnanswered(error) || isRefusal(error)) void cache.invalidateQueries();
      if (!isShown.current) reportLateFailure(what, error);
    },
  });
  return { ...mutation, stopWaiting: () => stop.current?.() };
}
