import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, mintToken, TestStack } from '@karma-rpa/testkit';
import { expectJobToRun } from './machines.ts';

/** Rounds between restarts. At their pace they outlast a gRPC back-off, as a rollout's readiness period does. */
const ROUNDS_PER_STEP = 6;
const PACE_MS = 200;

let stack;
beforeAll(async () => {
  const env = { KARMA_DRAIN_DELAY_MS: '1', KARMA_CONNECT_TOKEN_TTL_MS: '3600000' };
  stack = await TestStack.start({ gateways: 2, dispatchers: 2, registries: 2, env });
});
afterAll(() => stack?.dispose());

test('three rolling restarts replace the cluster and token secrets, and no call fails', async () => {
  const workspace = await stack.workspace();
  const credentials = await workspace.enrol();
  const early = await workspace.enrol();
  const oldTokens = [await mintToken(stack.url, early), await mintToken(stack.url, early)];
  const connectWith = (token) => workspace.connect(early, { socket: { auth: { token } } });

  // A round mints a token, connects with it and runs a job, so it needs both secrets to be understood.
  const failures = [];
  let [via, rounds, rotating] = [0, 0, true];
  const traffic = (async () => {
    for (; rotating; rounds++) {
      const [machine, api] = [workspace.connect(credentials, { via }), workspace.api(via)];
      await machine.online
        .then(() => expectJobToRun(api, machine))
        .catch((error) => failures.push(error.message));
      machine.close();
      await sleep(PACE_MS);
    }
  })();
  const afterRounds = (count, from = rounds) =>
    eventually(() => expect(rounds).toBeGreaterThanOrEqual(from + count), 120_000);

  async function roll(order) {
    for (const index of [0, 1]) {
      via = 1 - index;
      await afterRounds(ROUNDS_PER_STEP);
      const restarts = [stack.gateways, stack.dispatchers, stack.registries].map(
        async ({ [index]: replica }) => {
          await replica.stop('SIGTERM', 60_000);
          const { env } = replica.program.options;
          env.KARMA_CLUSTER_SECRET = order(stack.state.clusterSecret, fresh.cluster).join(',');
          env.KARMA_TOKEN_SECRET &&= order(stack.state.tokenSecret, fresh.token).join(',');
          await replica.start();
        },
      );
      await Promise.all(restarts);
    }
  }
  const fresh = { cluster: randomBytes(32).toString('hex'), token: randomBytes(32).toString('hex') };
  try {
    await roll((old, next) => [old, next]);
    await roll((old, next) => [next, old]);
    const stillAccepted = connectWith(oldTokens[0]);
    await stillAccepted.online;
    stillAccepted.close();
    await roll((_old, next) => [next]);
    await afterRounds(2);
  } finally {
    rotating = false;
    await traffic;
  }

  expect(failures).toEqual([]);
  await expect(connectWith(oldTokens[1]).online).rejects.toMatchObject({ data: { reason: 'invalid_token' } });
  await expect(stack.workspace()).rejects.toMatchObject({
    cause: { message: expect.stringContaining('KARMA_CLUSTER_SECRET') },
  });
}, 400_000);
