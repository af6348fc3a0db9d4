import * as crypto from 'node:crypto';
import { jest } from '@jest/globals';
import { boundedQueue } from './bounded-queue.ts';

const scrypt = jest.fn(crypto.scrypt);
jest.unstable_mockModule('node:crypto', () => ({ ...crypto, scrypt }));
const { hashNewPassword, isPassword } = await import('./passwords.ts');

test('checking a password costs the same work with and without an account', async () => {
  const hash = await hashNewPassword('a few plain words');
  scrypt.mockClear();

  const verdicts = [];
  for (const stored of [hash, undefined, null]) verdicts.push(await isPassword('a few plain words', stored));

  expect(verdicts).toEqual([true, false, false]);
  const work = scrypt.mock.calls.map(([, , bytes, cost]) => ({ bytes, cost }));
  expect(work).toEqual(Array(3).fill(work[0]));
});

test('a bounded queue runs only so much at once, and refuses what it has no room for', async () => {
  const queue = boundedQueue(2, 3);
  let [running, most] = [0, 0];
  async function work() {
    most = Math.max(most, ++running);
    await new Promise(setImmediate);
    running--;
  }

  const results = await Promise.allSettled(Array.from({ length: 7 }, () => queue(work)));

  expect(most).toBe(2);
  expect(results.map(({ reason }) => reason?.kind ?? 'ran')).toEqual([
    ...Array(5).fill('ran'),
    ...Array(2).fill('unavailable'),
  ]);
});
