import fc from 'fast-check';
import {
  dueMisses,
  dueRates,
  dueRests,
  dueWaits,
  NO_MISSES,
  NO_RATES,
  NO_RESTS,
  NO_WAITS,
} from './episode-rules.ts';

const START = Date.parse('2026-01-01T00:00:00Z');
const at = (seconds) => ({ now: START + seconds * 1000, groupMs: 60_000 });
const iso = (seconds) => new Date(at(seconds).now).toISOString();

/** Stores the state as JSON between checks, as the notifier does. */
function remembering(blank, rule) {
  let stored = JSON.stringify(blank);
  return (...given) => {
    const state = JSON.parse(stored);
    const due = rule(state, ...given);
    stored = JSON.stringify(state);
    return due;
  };
}

describe('rests', () => {
  /** Checks every 2 s. A span is `[client, from, until]`, in seconds. */
  function messagesFor(spans) {
    const check = remembering(NO_RESTS, dueRests);
    const messages = [];
    for (let second = 0; second < Math.max(...spans.map(([, , until]) => until)) + 200; second += 2) {
      const rests = spans
        .filter(([, from, until]) => from <= second && second < until)
        .map(([clientId, from]) => ({ clientId, capability: 'post', since: iso(from), failures: second }));
      for (const [kind, told] of Object.entries(check(rests, at(second))))
        if (told.length > 0)
          messages.push({ kind, second, told: told.map((rest) => `${rest.clientId} ${rest.since}`) });
    }
    return messages;
  }

  test('a pool of 300 that fails within half a minute makes one message each way', () => {
    const messages = messagesFor(Array.from({ length: 300 }, (_, n) => [n, n / 10, 300 + n / 10]));

    expect(messages.map(({ kind, told }) => [kind, told.length])).toEqual([
      ['begun', 300],
      ['ended', 300],
    ]);
  });

  test('a rest that its first trial ends is not told', () => {
    expect(messagesFor([['a', 0, 6]])).toEqual([]);
  });

  test('however rests fall, a lasting one is told once, then its end once, in a message a minute at most', () => {
    const spansOf = fc.array(fc.tuple(fc.nat(100), fc.integer({ min: 1, max: 200 })), {
      minLength: 1,
      maxLength: 3,
    });
    const property = fc.property(fc.array(spansOf, { minLength: 1, maxLength: 6 }), (clients) => {
      const spans = clients.flatMap((steps, client) => {
        let time = 0;
        return steps.map(([gap, length]) => [client, (time += gap), (time += length)]);
      });
      const messages = messagesFor(spans);
      for (const [client, from, until] of spans) {
        const own = messages.filter(({ told }) => told.includes(`${client} ${iso(from)}`));
        if (own.length === 0 && until - from < 64) continue;
        expect(own.map(({ kind }) => kind)).toEqual(['begun', 'ended']);
        expect(own[1].second).toBeGreaterThanOrEqual(until);
      }
      const times = messages.filter(({ kind }) => kind === 'begun').map(({ second }) => second);
      expect(times.filter((second, index) => second - times[index - 1] < 60)).toEqual([]);
    });
    fc.assert(property, { seed: 14, numRuns: 40 });
  });
});

describe('long waits', () => {
  const queue = (pool, since) => ({ pool, capability: 'post', since: iso(since) });
  const watch = () => {
    const check = remembering(NO_WAITS, dueWaits);
    return (second, ...slow) => check(slow, 900_000, at(second)).map(({ pool }) => pool);
  };

  test('a queue is told once while it stays slow, and again after it has caught up', () => {
    const check = watch();

    expect(check(899, queue('erp', 0))).toEqual([]);
    expect(check(900, queue('erp', 0))).toEqual(['erp']);
    expect(check(2000, queue('erp', 1400))).toEqual([]);
    // Its one job is out on a trial.
    expect(check(2100)).toEqual([]);
    expect(check(3000, queue('erp', 1400))).toEqual([]);
    expect([check(3100), check(3160)]).toEqual([[], []]);
    expect(check(5000, queue('erp', 4000))).toEqual(['erp']);
  });

  test('queues that follow the first are told together', () => {
    const check = watch();
    const slow = [queue('a', 0), queue('b', 10), queue('c', 20)];

    expect([900, 920, 960, 1100].map((second) => check(second, ...slow))).toEqual([
      ['a'],
      [],
      ['b', 'c'],
      [],
    ]);
  });
});

describe('failure rates', () => {
  const REASONS = { '.': '', x: 'capability_failed', b: 'business_failure' };
  const watch = (limit = { failurePercent: 40, failureWindowJobs: 10 }) => {
    const check = remembering(NO_RATES, dueRates);
    return (second, outcomes, capability = 'post') =>
      check(
        [...outcomes].map((mark) => ({ capability, reason: REASONS[mark] })),
        limit,
        at(second),
      );
  };

  test('a rate is high from its share of a whole window on, and is told with its reasons', () => {
    const check = watch();

    expect(check(0, 'xxx.......xxx')).toEqual([]);
    expect(check(1, 'xxx', 'other')).toEqual([]);
    expect(check(2, 'b')).toEqual([
      { capability: 'post', jobs: 10, failed: 4, reasons: { capability_failed: 3, business_failure: 1 } },
    ]);
  });

  test('it is told again only after it has halved and ten minutes have passed', () => {
    const check = watch();

    expect(check(0, 'xxxx')).toHaveLength(1);
    expect(check(100, '..........xxxx')).toEqual([]);
    expect(check(5000, '......x')).toEqual([]);
    expect(check(9000, 'xxxx')).toEqual([]);
    expect(check(9001, '..........')).toEqual([]);
    expect(check(9700, 'xxxx')).toHaveLength(1);
  });

  test('a capability that fails every job is told once, however slowly they come', () => {
    const check = watch({ failurePercent: 100, failureWindowJobs: 2 });

    expect([0, 1, 2, 3, 4].map((hour) => check(hour * 3600, 'x').length)).toEqual([0, 1, 0, 0, 0]);
  });

  test('a burst that is over before the next message may go is still told', () => {
    const check = watch();

    expect(check(0, 'xxxx', 'first')).toHaveLength(1);
    expect(check(10, 'xxxxxx..........')).toEqual([]);
    expect(check(60, '')).toMatchObject([{ capability: 'post', failed: 6 }]);
  });
});

describe('missed runs', () => {
  const HOUR = 3600;
  const run = (reason, scheduleId = 's') => ({ scheduleId, reason });
  function hoursTold(reason, everySeconds, hours) {
    const check = remembering(NO_MISSES, dueMisses);
    const seconds = Array.from({ length: (hours * HOUR) / everySeconds }, (_, tick) => tick * everySeconds);
    return seconds.filter((second) => check([run(reason)], at(second)).length).map((second) => second / HOUR);
  }

  test('are told twice a day for a schedule of each minute, and every night for a nightly one', () => {
    expect(hoursTold('overlapped', 60, 36)).toEqual([0, 12, 24]);
    expect(hoursTold('overlapped', 23 * HOUR, 69)).toEqual([0, 23, 46]);
  });

  test('a pause is told each time', () => {
    expect(hoursTold('caller_revoked', HOUR, 3)).toEqual([0, 1, 2]);
  });

  test('another reason or schedule is news, once', () => {
    const check = remembering(NO_MISSES, dueMisses);
    const news = [run('caller_revoked'), run('overlapped', 'other')];
    check([run('overlapped')], at(0));

    expect(check([run('overlapped'), ...news, ...news], at(60))).toEqual(news);
  });
});
