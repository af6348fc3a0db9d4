import { eventually } from '@karma-rpa/testkit';
import { io } from 'socket.io-client';

/** Opens a socket with this `auth`. Resolves with `{ socket }`, or with `{ reason, message }` if it is refused. */
export function handshake(stack, auth, { via = 0, ...options } = {}) {
  const url = typeof via === 'string' ? via : stack.gateways[via].url;
  const settings = { path: '/rpa/socket.io/', forceNew: true, reconnection: false, auth, ...options };
  const socket = stack.own(io(url, settings));
  return new Promise((resolve) => {
    socket.on('connect', () => resolve({ socket }));
    socket.on('connect_error', ({ message, data }) => resolve({ reason: data?.reason, message }));
  });
}

/** What a machine's operator and its program both get to see of a refusal. */
export function refusal(reason) {
  return { reason, message: expect.stringMatching(new RegExp(`^${reason}: \\w`)) };
}

export function closed(socket) {
  return eventually(() => expect(socket.connected).toBe(false));
}

export async function expectToRunJobs(workspace, clientId) {
  const job = await workspace.caller().runJob({ clientId, capability: 'echo', inputJson: '"alive"' });
  expect(job).toMatchObject({ reason: '', outputJson: '"alive"' });
}
