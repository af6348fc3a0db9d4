import { randomUUID } from 'node:crypto';
import { jest } from '@jest/globals';
import { ReceiptKind } from '@karma-rpa/rpc/gateway';
import { Outbox } from '../../links/outbox.ts';
import { Connection } from '../connections/connection.ts';
import { Results } from './on-result.ts';

const LARGE = 'x'.repeat(100_000);

let outbox, sent, finish;
beforeEach(() => {
  jest.useFakeTimers();
  [outbox, sent] = [new Outbox(), []];
  const link = { isUp: true, send: (reports) => sent.push(...reports) };
  outbox.links.add(link);
  const results = new Results(outbox, { flush: () => undefined }, 100_000, { warn: () => undefined });
  const connection = new Connection();
  finish = (output, ack, jobId = randomUUID()) => {
    connection.jobs.set(jobId, { link });
    results.onResult(connection, JSON.stringify({ jobId, success: true, output }), ack);
    return jobId;
  };
});
afterEach(() => jest.useRealTimers());

async function sentAfter(ms) {
  await jest.advanceTimersByTimeAsync(ms);
  outbox.resend();
  return sent.splice(0);
}
const receipt = ({ sequence }, kind = ReceiptKind.RECEIPT_KIND_STORED) => outbox.receive({ sequence, kind });
const STAND_IN = {
  reason: 'result_too_large',
  isStandIn: true,
  outputJson: expect.stringContaining('"machineSuccess":true'),
};

test('without room, a small result is still held, and a large one that cannot be resent ends its job', async () => {
  finish(LARGE);
  await sentAfter(1);

  const [large, small] = [finish(LARGE), finish('small')];

  const reports = await sentAfter(1);
  expect(reports.find(({ jobId }) => jobId === large).result).toMatchObject(STAND_IN);
  expect(reports.find(({ jobId }) => jobId === small).result.outputJson).toBe('"small"');
});

test('a dropped result that asked for an ack is awaited until there has been room for a minute', async () => {
  const ack = jest.fn();
  finish(LARGE);
  const [first] = await sentAfter(1);
  const jobId = finish(LARGE, ack);

  expect(await sentAfter(300_000)).toEqual([]);
  receipt(first);
  expect(await sentAfter(58_000)).toEqual([]);
  expect(outbox.reports).toMatchObject([{ jobId }]);

  const [standIn] = await sentAfter(3000);
  receipt(standIn);
  await sentAfter(1);
  expect([standIn.result, ack.mock.calls]).toMatchObject([STAND_IN, []]);
});

test('a result of which nothing can be stored is tried for five minutes, and never acked', async () => {
  const ack = jest.fn();
  finish('small', ack);

  let tries = 0;
  for (let second = 0; second < 600; second++) {
    for (const report of await sentAfter(1000)) receipt(report, (tries++, ReceiptKind.RECEIPT_KIND_FAULT));
  }

  expect([tries, outbox.isEmpty, ack.mock.calls]).toEqual([33, true, []]);
});
