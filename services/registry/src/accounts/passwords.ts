import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { PASSWORD_LENGTH } from '@karma-rpa/protocol';
import { Fault } from '@karma-rpa/runtime';
import { boundedQueue } from './bounded-queue.ts';

/** One of OWASP's settings for scrypt: 32 MiB. A hash names its own, so that this can rise. */
const COST = { N: 2 ** 15, r: 8, p: 3 };
const KEY_BYTES = 32;

/** Two of Node's four worker threads stay free for name look-ups and token signatures. */
const queue = boundedQueue(2, 32);

function derive(password: string, salt: string, cost: typeof COST): Promise<Buffer> {
  // Keyboards differ in how they spell an accented letter.
  const text = password.normalize('NFKC');
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  return queue(
    () =>
      new Promise((resolve, reject) =>
        scrypt(text, salt, KEY_BYTES, options, (error, key) => (error ? reject(error) : resolve(key))),
      ),
  );
}

export async function hashNewPassword(password: string): Promise<string> {
  if ([...password].length < PASSWORD_LENGTH.min) {
    const message = `A password needs ${PASSWORD_LENGTH.min} characters or more. A few words do well.`;
    throw new Fault('invalid', 'password_too_short', message);
  }
  const salt = randomBytes(16).toString('base64url');
  const key = await derive(password, salt, COST);
  return ['scrypt', COST.N, COST.r, COST.p, salt, key.toString('base64url')].join('$');
}

/** Takes as long without a hash as with one, so that the time does not tell who has an account. */
export async function isPassword(password: string, hash: string | null | undefined): Promise<boolean> {
  if (!hash) return derive(password, 'no account', COST).then(() => false);
  const [, N, r, p, salt, key] = hash.split('$');
  const derived = await derive(password, salt!, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(derived, Buffer.from(key!, 'base64url'));
}
