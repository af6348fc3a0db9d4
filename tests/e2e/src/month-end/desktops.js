// Several desktops in a process that a test can kill. Each notes in a shared file when it enters and leaves the portal.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Machine } from 'karma-rpa-client';
import { io } from 'socket.io-client';

const { folder, desktops } = JSON.parse(process.argv[2]);

async function fileInvoice(clientId, { invoice, hangs }) {
  const note = (event) =>
    appendFileSync(join(folder, 'portal.log'), `${JSON.stringify({ event, invoice, clientId })}\n`);
  note('enter');
  if (hangs) await new Promise(() => process.send('hung'));
  await sleep(5);
  note('leave');
  return { invoice };
}

function startOurs(identity) {
  const capabilities = [{ name: 'file_invoice', run: (input) => fileInvoice(identity.clientId, input) }];
  const machine = new Machine({ identity, capabilities, stateDir: join(folder, identity.clientId) });
  machine.start();
  return new Promise((resolve) => machine.once('online', resolve));
}

function startSpecOnly({ url, clientId, credential }) {
  const mint = async () => {
    const request = { method: 'POST', body: JSON.stringify({ credential }) };
    const response = await fetch(`${url}/api/rpa/clients/${clientId}/connect-token`, request);
    return { token: (await response.json()).data?.token };
  };
  const socket = io(url, { path: '/rpa/socket.io/', forceNew: true, auth: (send) => mint().then(send) });
  setInterval(() => socket.emit('rpa:heartbeat', {}), 20_000);
  socket.on('rpa:job:dispatch', async ({ jobId, input }, ack) => {
    ack({ accepted: true });
    socket.emit('rpa:job:result', { jobId, success: true, output: await fileInvoice(clientId, input) });
  });
  return new Promise((resolve) =>
    socket.on('connect', () =>
      socket.emit('rpa:manifest', { capabilities: [{ name: 'file_invoice' }] }, resolve),
    ),
  );
}

process.on('disconnect', () => process.exit());
await Promise.all(desktops.map(({ ours, ...identity }) => (ours ? startOurs : startSpecOnly)(identity)));
process.send('online');
