import { eventually, sharedStack } from '@karma-rpa/testkit';
import { accept, ATTEMPTS, invite, newBrowser, newEmail, outcome, signIn } from './people.ts';
import { SIGN_IN_STACK } from './stacks.ts';

const WRONG = '401 invalid_sign_in';
const THROTTLED = '429 too_many_attempts';

const shared = sharedStack(SIGN_IN_STACK);

describe('throttling', () => {
  beforeAll(() => shared.stack.redis.stop());

  /** Guesses all at once, through both gateways, and counts the outcomes. */
  async function guess(times, attempt) {
    const answers = await Promise.all(
      Array.from({ length: times }, (_, index) => {
        const { email, address } = attempt(index);
        return signIn(newBrowser(shared.stack, { gateway: index % 2, address }), {
          email,
          password: 'a guess',
        });
      }),
    );
    const counts = {};
    for (const answer of answers) counts[outcome(answer)] = (counts[outcome(answer)] ?? 0) + 1;
    return { counts, answers };
  }

  test('one address gets exactly its attempts over all replicas, and learns nothing of who has an account', async () => {
    const user = await shared.workspace.user('read');
    const spellings = (email) => (index) => ({
      email: index % 3 ? email : ` ${email.toUpperCase()}`,
      address: index % 4 ? '192.0.2.1' : '::ffff:192.0.2.1',
    });
    const said = ({ answers }) =>
      answers.map(({ error, headers }) => [error, [...headers.keys()]].join()).sort();

    const [known, unknown] = [await guess(12, spellings(user.email)), await guess(12, spellings(newEmail()))];

    expect(known.counts).toEqual({ [WRONG]: ATTEMPTS, [THROTTLED]: 12 - ATTEMPTS });
    expect(new Set(said(unknown).map((each) => each.replace(/\d+/, '')))).toEqual(
      new Set(said(known).map((each) => each.replace(/\d+/, ''))),
    );
    expect(unknown.counts).toEqual(known.counts);
    const right = await signIn(newBrowser(shared.stack, { address: '192.0.2.1' }), user);
    expect(outcome(right)).toBe(THROTTLED);
    expect(Number(right.headers.get('retry-after'))).toBeGreaterThan(0);
    expect(outcome(await signIn(newBrowser(shared.stack), user))).toBe('200');
  });

  test("guesses from many addresses are capped, never shut out the user's own browser, and lapse", async () => {
    const { stack } = shared;
    const [user, stranger] = await Promise.all([1, 2].map(() => shared.workspace.user('read')));

    const { counts } = await guess(10, () => ({ email: user.email }));

    expect(counts).toEqual({ [WRONG]: 3 * ATTEMPTS, [THROTTLED]: 10 - 3 * ATTEMPTS });
    expect(outcome(await signIn(stranger.api, user))).toBe(THROTTLED);
    await user.api.ok('DELETE', '/session');
    expect(outcome(await signIn(user.api, user))).toBe('200');

    await stack.sql(`UPDATE registry.password_attempts SET expires_at = now() - interval '1 s'`);
    await eventually(async () =>
      expect(await stack.sql('SELECT FROM registry.password_attempts')).toEqual([]),
    );
    for (let time = 0; time <= ATTEMPTS; time++) {
      expect(outcome(await signIn(newBrowser(stack, { address: '192.0.2.2' }), user))).toBe('200');
    }
  });

  test("behind an unlisted proxy, nobody's wrong passwords lock out another account, or buy more guesses", async () => {
    const [user, target] = await Promise.all([1, 2].map(() => shared.workspace.user('read')));
    const address = '10.0.0.3';

    const sprayed = await guess(5 * ATTEMPTS + 1, () => ({ email: newEmail(), address }));
    const guessed = await guess(ATTEMPTS + 1, () => ({ email: target.email, address }));

    expect(sprayed.counts).toEqual({ [WRONG]: 5 * ATTEMPTS + 1 });
    expect(guessed.counts).toEqual({ [WRONG]: ATTEMPTS, [THROTTLED]: 1 });
    expect(outcome(await signIn(newBrowser(shared.stack, { address }), user))).toBe('200');
  });

  test('one network cannot try a password on email after email, nor lock out others behind its CDN', async () => {
    const user = await shared.workspace.user('read');
    const cdn = '2001:db8:ffff:1::';

    const { counts } = await guess(12, (index) => ({
      email: newEmail(),
      address: `198.51.100.${index}, 2001:db8:ffff:2::${index}, ${cdn}${index}`,
    }));

    expect(counts).toEqual({ [WRONG]: 5 * ATTEMPTS, [THROTTLED]: 12 - 5 * ATTEMPTS });
    const neighbour = newBrowser(shared.stack, { address: `192.0.2.4, ${cdn}1` });
    expect(outcome(await signIn(neighbour, user))).toBe('200');
  });

  test('made-up callers get a public address only so far, and no limit holds for one that may be shared', async () => {
    const { stack } = shared;
    const ways = ['192.0.2.5', '192.0.2.6, 192.0.2.5', '192.0.2.7, 10.0.0.5', ''];
    const tryEach = () =>
      Promise.all(
        ways.map(async (address) =>
          outcome(await signIn(newBrowser(stack, { address }), { email: newEmail(), password: 'a guess' })),
        ),
      );
    await stack.sql('DELETE FROM registry.password_attempts');
    await guess(3, (index) => ({ email: newEmail(), address: ways[[0, 2, 3][index]] }));

    await stack.sql(`UPDATE registry.password_attempts SET count = ${50 * ATTEMPTS}`);

    expect(await tryEach()).toEqual([THROTTLED, THROTTLED, WRONG, WRONG]);
  });

  test('an invitation or a login is no way round the limit', async () => {
    const user = await shared.workspace.user('read');
    const link = await invite((await shared.stack.workspace()).api(), user.email);
    const browser = newBrowser(shared.stack);
    const ways = [
      () => accept(browser, link, 'a guess'),
      () =>
        user.api.call('POST', '/session/password', {
          currentPassword: 'a guess',
          newPassword: 'a new password',
        }),
    ];

    for (const way of ways) {
      const answers = await Promise.all(Array.from({ length: ATTEMPTS + 1 }, way));
      expect(answers.map(outcome).sort()).toEqual([...Array(ATTEMPTS).fill('403 wrong_password'), THROTTLED]);
    }
    expect(outcome(await signIn(browser, user))).toBe(THROTTLED);
  });
});
