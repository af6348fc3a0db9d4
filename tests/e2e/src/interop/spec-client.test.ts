// The machine here knows only the published protocol: stock socket.io-client, fetch, and none of our code.
import { eventually, JobStatus, sharedStack } from '@karma-rpa/testkit';
import { io } from 'socket.io-client';

const shared = sharedStack();

async function post(path, body, headers = {}) {
  const response = await fetch(`${shared.stack.url}/api/rpa${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
  return (await response.json()).data;
}

const automations = {
  submit_purchase_order: async ({ sku, qty }) => ({ confirmationNumber: `PO-${sku}-${qty}` }),
  open_ledger: async () => Promise.reject(new Error('The ERP session timed out')),
};

/** Asks for no ack, leaves the library's own reconnecting on, and also reconnects by hand. */
async function startMachine(socketOptions) {
  const { workspace, stack } = shared;
  const authorization = `Bearer ${workspace.apiKey}`;
  const { id, registrationToken } = await post(
    '/clients',
    { workspaceId: workspace.id, name: 'ERP' },
    { authorization },
  );
  const { clientId, credential } = await post(`/clients/${id}/exchange`, { registrationToken });
  const machine = { clientId, sockets: [], refusals: [], stopped: false };

  async function dial() {
    const { token } = await post(`/clients/${clientId}/connect-token`, { credential });
    const socket = io(stack.url, { path: '/rpa/socket.io/', auth: { token }, ...socketOptions });
    machine.sockets.push(socket);
    socket.on('connect', () => {
      const capabilities = Object.keys(automations).map((name) => ({
        name,
        description: name,
        inputSchema: {},
      }));
      socket.emit('rpa:manifest', { capabilities });
      socket.emit('rpa:heartbeat', { cpuPercent: 12.5 });
    });
    socket.on('rpa:job:dispatch', ({ jobId, capabilityName, input }, ack) => {
      ack({ accepted: true });
      automations[capabilityName](input).then(
        (output) =>
          socket.emit('rpa:job:result', {
            jobId,
            success: true,
            output,
            cost: { total: 0.02, billed: 0.01 },
          }),
        (error) => socket.emit('rpa:job:result', { jobId, success: false, error: error.message }),
      );
    });
    socket.on('connect_error', (error) => machine.refusals.push(error.data?.reason));
    socket.on('disconnect', () => machine.stopped || dial());
  }

  stack.own({
    close() {
      machine.stopped = true;
      for (const socket of machine.sockets) socket.close();
    },
  });
  await dial();
  await eventually(async () => {
    const client = await workspace.api().ok('GET', `/clients/${clientId}`);
    expect(client).toMatchObject({ online: true, capabilityCount: 2, health: { cpuPercent: 12.5 } });
  });
  return machine;
}

const order = { capability: 'submit_purchase_order', inputJson: '{"sku":"A1","qty":3}' };

test.each([
  ['default transports', {}],
  ['websocket', { transports: ['websocket'] }],
  ['polling', { transports: ['polling'] }],
])('a client written from the protocol alone enrols and completes a job (%s)', async (_, socketOptions) => {
  const { clientId } = await startMachine(socketOptions);
  const caller = shared.workspace.caller();

  expect(await caller.runJob({ clientId, ...order })).toMatchObject({
    status: JobStatus.JOB_STATUS_SUCCEEDED,
    outputJson: '{"confirmationNumber":"PO-A1-3"}',
    cost: { total: 0.02, billed: 0.01 },
  });
  expect(await caller.runJob({ clientId, capability: 'open_ledger' })).toMatchObject({
    status: JobStatus.JOB_STATUS_FAILED,
    reason: 'capability_failed',
    error: 'The ERP session timed out',
  });
  expect(shared.stack.logs().match(/"service":"gateway".*"msg":"started"/g)).toHaveLength(1);
});

test('a client that reconnects by hand while its library replays the old token does not revoke itself', async () => {
  const machine = await startMachine({ transports: ['websocket', 'polling'] });

  machine.sockets[0].io.engine.close();

  await eventually(() => expect(machine.refusals).toEqual(['invalid_token']));
  await eventually(() => expect(machine.sockets.map(({ connected }) => connected)).toEqual([false, true]));
  expect(await shared.workspace.caller().runJob({ clientId: machine.clientId, ...order })).toMatchObject({
    success: true,
  });
});
