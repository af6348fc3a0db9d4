// What pools, pauses, the queue and cancel promise.
import type { Order } from '../records.ts';
import { about, answersOf, type Evidence, type Finding } from './evidence.ts';

const firstSentAt = ({ calls }: Order): number => Math.min(...calls.map(({ sentAt }) => sentAt));

/** An order that was sent before a pause may already have been on its way, so only later ones are judged. */
export function misplaced({ orders, runsOfKey, machineOf, pauses }: Evidence): Finding[] {
  return orders.flatMap((order) =>
    (runsOfKey.get(order.key) ?? []).flatMap((run) => {
      const isMeant = order.pool
        ? machineOf.get(run.clientId)!.pool === order.pool
        : run.clientId === order.clientId;
      if (!isMeant) return about(run, `ran here, but was for ${order.pool ?? order.clientId}`);
      const inPause = pauses.some(
        ({ clientIds, startedAt, endedAt }) =>
          run.startedAt > startedAt &&
          run.startedAt < endedAt &&
          clientIds.includes(run.clientId) &&
          firstSentAt(order) > startedAt,
      );
      return inPause ? about(run, 'was sent and started while its machine was paused') : [];
    }),
  );
}

export function droppedFromQueue({ orders }: Evidence): Finding[] {
  return orders.flatMap((order) => {
    const timeout = order.calls.find(({ answer }) => answer?.reason === 'queue_timeout');
    const tooSoon = timeout && timeout.endedAt < firstSentAt(order) + (order.queueSeconds ?? Infinity) * 1000;
    return tooSoon ? about(order, 'timed out in the queue before its time was over') : [];
  });
}

export function brokenCancels({ orders, runsOfKey, machineOf }: Evidence): Finding[] {
  return orders.flatMap((order) => {
    const [answers, [run]] = [answersOf(order), runsOfKey.get(order.key) ?? []];
    const cancelled = answers.find(({ status }) => status === 'cancelled');
    const cancellation = answers.find((answer) => answer.cancellation)?.cancellation;
    const canCancel = run && machineOf.get(run.clientId)!.kind === 'ours';
    const ranAsCancelled = run && answers.some((answer) => answer.cancellation && answer.jobId === run.jobId);
    const what = [
      (cancelled ?? run?.stopped) && !order.calls.some(({ isCancel }) => isCancel) && 'was cancelled unasked',
      cancelled?.mayHaveRun === false && run && 'was cancelled before it started, yet ran',
      cancelled?.mayHaveRun && !run?.stopped && 'ended as cancelled, but no machine stopped it',
      ranAsCancelled &&
        cancellation === (canCancel ? 'unsupported' : 'requested') &&
        `its cancel was answered "${cancellation}", which is untrue of its machine`,
    ].find(Boolean);
    return what ? about(order, what) : [];
  });
}
