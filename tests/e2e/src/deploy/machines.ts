import { Api, SpecMachine } from '@karma-rpa/testkit';

/** Registers a client and exchanges its token, given what `workspace create --json` printed. */
export async function enrol(url, { workspaceId, apiKey }) {
  const api = new Api(url, apiKey);
  const { id, registrationToken } = await api.ok('POST', '/clients', { workspaceId, name: 'Test machine' });
  return new Api(url).ok('POST', `/clients/${id}/exchange`, { registrationToken });
}

export async function connect(sandbox, url, credentials, socket = {}) {
  const machine = sandbox.own(new SpecMachine(url, credentials, { socket }));
  await machine.online;
  return machine;
}

export async function expectJobToRun(api, { clientId }) {
  const input = { sku: 'A-1' };
  const job = await api.ok('POST', '/jobs', { clientId, capability: 'echo', input, maxWaitSeconds: 60 });
  expect(job).toMatchObject({ status: 'succeeded', output: input });
  return job;
}
