import { isOurDelay } from './backlogs.ts';

const TIMEOUTS = { ackTimeoutMs: 5000, moveTimeoutMs: 10_000 };
const ack = (overdueMs) => ({ deadline: 'ack', awaitsAck: true, overdueMs });
const running = (deadline, overdueMs) => ({ deadline, awaitsAck: false, overdueMs });

test.each([
  ['an answer that we hold, however long', ack(3_600_000), { hasReport: true }, true],
  ['a list that we hold, against silence', running('silence', 60_000), { hasList: true }, true],
  ['a list that we hold, against Max Wait', running('wait', 100), { hasList: true }, false],
  ['an offer written 4 s late, 3 s on', ack(3000), { leewayMs: 1000 }, true],
  ['an offer written 4 s late, 4 s on', ack(4000), { leewayMs: 1000 }, false],
  ['an offer written 4 s late, against Max Wait', running('wait', 3000), { leewayMs: 1000 }, true],
  ['an offer written at once', ack(20), { leewayMs: 4990 }, false],
  ['an offer that may yet arrive', ack(9000), { lacksOffer: true }, true],
  ['an offer that never arrived', ack(10_000), { lacksOffer: true }, false],
  ['a running job that its connection has let go', running('wait', 100), { lacksOffer: true }, false],
])('whether the delay is ours: %s', (_, job, backlog, expected) => {
  expect(isOurDelay(job, backlog, TIMEOUTS)).toBe(expected);
});
