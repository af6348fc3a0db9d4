import { earlyAndLate, figure, median, quantile } from './statistics.ts';
import { judgeOverload, judgeRatio, judgeSoak, lastLine } from './verdicts.ts';
import { checkOutput, inputOf, work } from './work.ts';

test('quantiles sort by value and interpolate', () => {
  expect(median([100, 9, 20])).toBe(20);
  expect(median([4, 1, 2, 3])).toBe(2.5);
  expect(quantile([0, 10], 0.99)).toBeCloseTo(9.9);
  expect(quantile([3, 1, 2], 1)).toBe(3);
  expect(median([])).toBeNaN();
  expect(earlyAndLate([99, 99, 1, 3, 99, 99, 5, 7])).toEqual({ early: 2, late: 6 });
  expect([12345.6, 1.2345, NaN, null].map(figure)).toEqual(['12,346', '1.23', 'n/a', 'n/a']);
});

test("an input has 200 bytes, and another job's result does not pass for its own", () => {
  expect(JSON.stringify(inputOf(123_456))).toHaveLength(200);
  expect(() => checkOutput(inputOf(1), work(inputOf(1)))).not.toThrow();
  expect(() => checkOutput(inputOf(1), work(inputOf(2)))).toThrow('wrong');
  expect(() => checkOutput(inputOf(1), null)).toThrow('wrong');
});

test('a ratio is judged by medians, in the direction of its target, and unrounded', () => {
  expect(judgeRatio('unary', [1, 1200, 1300], [1000, 1000, 9000])).toMatchObject({
    met: true,
    result: '1.2×',
  });
  expect(judgeRatio('unary', [1199.9], [1000]).met).toBe(false);
  expect(judgeRatio('latency', [5], [2]).met).toBe(true);
  expect(judgeRatio('latency', [5.01], [2]).met).toBe(false);
});

test('a figure that is missing, zero or negative meets no target, and neither does one with a fault', () => {
  expect(judgeRatio('unary', [1000], [])).toMatchObject({ met: false, result: 'not measured' });
  expect(judgeRatio('unary', [1000], [0]).met).toBe(false);
  expect(judgeRatio('idle-memory', [-3], [19]).met).toBe(false);
  expect(judgeRatio('reconnect', [2], [1], '1 revoked')).toMatchObject({
    met: false,
    result: '2×, 1 revoked',
  });
});

test('overload needs quick refusals, and every admitted job to succeed', () => {
  const good = { succeeded: 10, refused: 10, failed: 0, refusalP99Ms: 1000, unfinished: 0 };
  const isMet = (change) => judgeOverload('overload', '', { ...good, ...change }).met;
  expect(isMet({})).toBe(true);
  for (const change of [
    { refusalP99Ms: 1001 },
    { refused: 0 },
    { succeeded: 0 },
    { failed: 1 },
    { unfinished: 1 },
  ])
    expect(isMet(change)).toBe(false);
});

test('a soak forgives warm-up and a spike, but not a steady leak', () => {
  const soak = (mibAt, length = 40) =>
    judgeSoak([{ process: 'dispatch', kind: 'live', mib: Array.from({ length }, (_, at) => mibAt(at)) }]);
  expect(soak((at) => Math.min(at * 10, 60)).met).toBe(true);
  expect(soak((at) => (at === 39 ? 500 : 60)).met).toBe(true);
  expect(soak((at) => 60 + at / 4)).toMatchObject({ met: false, result: 'dispatch live +5 MiB' });
  expect(soak(() => 60, 3).met).toBe(false);
});

test('the last line names every miss, and says when the figures are not the real ones', () => {
  const verdicts = [
    judgeRatio('unary', [1], [1]),
    judgeRatio('sdk', [1], [1]),
    judgeRatio('latency', [3], [1]),
  ];
  expect(lastLine(verdicts, undefined)).toBe('Missed: unary (1×); latency (3×).');
  expect(lastLine([verdicts[1]], 'Quick.')).toBe('Quick. Every target is met (1 judged).');
});
