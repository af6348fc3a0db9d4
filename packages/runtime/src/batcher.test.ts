import { jest } from '@jest/globals';
import { Batcher } from './batcher.ts';
import { AfterCommit } from './fault.ts';

function gated(options = {}) {
  const batches = [];
  const run = (items) => new Promise((resolve, reject) => batches.push({ items, resolve, reject }));
  return { batches, batcher: new Batcher({ run, maxItems: 3, ...options }) };
}
const turn = () => new Promise(setImmediate);

test('what arrives while a batch runs forms the next, and each item gets its own answer', async () => {
  const { batches, batcher } = gated();
  const answers = [batcher.add('a'), batcher.add('b')];
  await turn();
  answers.push(...['c', 'd', 'e', 'f'].map((item) => batcher.add(item)));
  await turn();
  expect(batches).toHaveLength(1);

  for (const index of [0, 1, 2]) {
    batches[index].resolve(batches[index].items.map((item) => item.toUpperCase()));
    await turn();
    await turn();
  }

  expect(batches.map(({ items }) => items.join(''))).toEqual(['ab', 'cde', 'f']);
  expect((await Promise.all(answers)).join('')).toBe('ABCDEF');
});

test('a failed batch fails its own items only', async () => {
  const { batches, batcher } = gated();
  const failed = batcher.add('a');
  await turn();
  const later = batcher.add('b');

  batches[0].reject(new Error('away'));
  await expect(failed).rejects.toThrow('away');
  await turn();
  batches[1].resolve(['B']);

  expect(await later).toBe('B');
});

test('past its bound it refuses at once', async () => {
  const { batcher } = gated({ bytesOf: () => 128 * 1024 * 1024 });
  batcher.add('a');
  batcher.add('b');

  await expect(batcher.add('c')).rejects.toMatchObject({ kind: 'unavailable', reason: 'overloaded' });
});

test('it is overloaded only when many items wait, and have waited long', async () => {
  const now = jest.spyOn(performance, 'now').mockReturnValue(0);
  const [few, many] = [gated().batcher, gated().batcher];
  for (let n = 0; n < 2000; n++) void (n < 10 ? few : many).add(n);
  await turn();
  expect([few.isOverloaded, many.isOverloaded]).toEqual([false, false]);

  now.mockReturnValue(3000);

  expect([few.isOverloaded, many.isOverloaded]).toEqual([false, true]);
  now.mockRestore();
});

test('small items pass a large one that is stuck, and large ones that fill their room refuse no small one', async () => {
  const { batches, batcher } = gated({ bytesOf: (item) => (item === 'large' ? 128 * 1024 * 1024 : 1) });
  batcher.add('large');
  await turn();
  batcher.add('large');
  batcher.add('large');

  const small = batcher.add('a');
  await turn();
  batches[1].resolve(['A']);

  expect([await small, batches.map(({ items }) => items)]).toEqual(['A', [['large'], ['a']]]);
});

describe('a batch with a bad item', () => {
  async function runWith(error, repeatable = true) {
    const done = [];
    let runs = 0;
    const run = async (items) => {
      runs++;
      if (items.includes(700)) throw error;
      done.push(...items);
      return items;
    };
    const batcher = new Batcher({ run, maxItems: 1000, repeatable });
    const items = Array.from({ length: 1000 }, (_, index) => index);
    const answers = await Promise.all(items.map((item) => batcher.add(item).catch((failure) => failure)));
    return { items, answers, done, runs };
  }

  test('fails that item alone, and runs the others once and in order', async () => {
    const bug = new TypeError('a bug');
    const { items, answers, done, runs } = await runWith(bug);

    expect(answers).toEqual(items.with(700, bug));
    expect(done).toEqual(items.toSpliced(700, 1));
    expect(runs).toBeLessThanOrEqual(21);
  });

  test.each([
    ['in an outage', new Error('Connection terminated unexpectedly'), true],
    ['if it may have committed', new AfterCommit(new TypeError('a bug')), true],
    ['unless it is repeatable', new TypeError('a bug'), false],
  ])('is not run again %s', async (_, error, repeatable) => {
    const { answers, runs } = await runWith(error, repeatable);

    expect([runs, new Set(answers)]).toEqual([1, new Set([error])]);
  });
});
