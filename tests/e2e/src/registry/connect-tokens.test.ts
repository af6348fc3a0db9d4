import { randomBytes, randomUUID } from 'node:crypto';
import { mintToken, sharedStack } from '@karma-rpa/testkit';
import { decodeJwt, SignJWT, UnsecuredJWT } from 'jose';
import { expectToRunJobs, handshake, refusal } from '../connections/handshakes.ts';
import { REGISTRY_STACK } from './stacks.ts';

const sign = (claims, secret) =>
  new SignJWT(claims).setProtectedHeader({ alg: 'HS256' }).sign(new TextEncoder().encode(secret));

const shared = sharedStack(REGISTRY_STACK);

describe('connect tokens', () => {
  test('one token opens one socket, even when ten race for it, and the race revokes nobody', async () => {
    const { stack, workspace } = shared;
    const credentials = await workspace.enrol();
    const token = await mintToken(stack.url, credentials);

    const outcomes = await Promise.all(
      Array.from({ length: 10 }, (_, at) => handshake(stack, { token }, { via: at % 2 })),
    );

    expect(outcomes.filter(({ socket }) => !socket)).toEqual(Array(9).fill(refusal('invalid_token')));
    outcomes.find(({ socket }) => socket).socket.close();
    expect(await handshake(stack, { token })).toEqual(refusal('invalid_token'));
    expect((await workspace.api().ok('GET', `/clients/${credentials.clientId}`)).status).toBe('active');
  });

  test('an expired, forged or missing token is refused, and the live socket beside it is untouched', async () => {
    const { stack, workspace } = shared;
    const holder = await workspace.machine();
    const { clusterSecret, tokenSecret } = stack.state;
    const claims = decodeJwt(await mintToken(stack.url, holder.credentials));
    expect(claims.exp - Date.now() / 1000).toBeLessThanOrEqual(61);
    const tokens = [
      await sign({ ...claims, exp: claims.exp - 65 }, tokenSecret),
      await sign({ ...claims, credentialId: randomUUID() }, tokenSecret),
      await sign(claims, randomBytes(32).toString('hex')),
      await sign(claims, clusterSecret),
      new UnsecuredJWT(claims).encode(),
      ...[
        holder.credentials.credential,
        workspace.apiKey,
        '',
        'a\0b',
        'x'.repeat(70_000),
        7,
        null,
        {},
        undefined,
      ],
    ];

    for (const token of tokens)
      expect(await handshake(stack, { token }, { via: 1 })).toEqual(refusal('invalid_token'));

    await expectToRunJobs(workspace, holder.clientId);
    // The same claims, rightly signed, do count: so each token above failed for its own flaw.
    expect(await handshake(stack, { token: await sign(claims, tokenSecret) })).toEqual(
      refusal('duplicate_connection'),
    );
  });

  test('a token counts in the auth field only', async () => {
    const token = await mintToken(shared.stack.url, await shared.workspace.enrol());
    const elsewhere = { query: { token }, extraHeaders: { authorization: `Bearer ${token}` } };

    expect(await handshake(shared.stack, {}, elsewhere)).toEqual(refusal('invalid_token'));
    expect(await handshake(shared.stack, { token })).toHaveProperty('socket');
  });

  test.each(['websocket', 'polling'])('the largest fingerprint fits into a token (%s)', async (transport) => {
    const fingerprint = '"'.repeat(8191);
    const machine = await shared.workspace.machine({ fingerprint, socket: { transports: [transport] } });

    const client = await shared.workspace.api().ok('GET', `/clients/${machine.clientId}`);
    expect(client.machineFingerprint).toBe(fingerprint);
  });

  test('a valid credential is not throttled by address', async () => {
    const credentials = await shared.workspace.enrol();
    const tokens = await Promise.all(
      Array.from({ length: 150 }, () => mintToken(shared.stack.url, credentials)),
    );
    expect(new Set(tokens).size).toBe(150);
  });
});
