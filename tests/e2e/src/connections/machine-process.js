// A machine on the stock client, in a process that a test can kill or freeze. It tells its parent what happens.
import { io } from 'socket.io-client';

const { url, apiUrl, clientId, credential, transport, dieAfterPong } = JSON.parse(process.argv[2]);

async function mint() {
  const response = await fetch(`${apiUrl}/api/rpa/clients/${clientId}/connect-token`, {
    method: 'POST',
    body: JSON.stringify({ credential }),
  });
  return { token: (await response.json()).data?.token };
}

const socket = io(url, {
  path: '/rpa/socket.io/',
  transports: [transport],
  reconnectionDelay: 50,
  auth: (send) => mint().then(send),
});

socket.on('connect', () => {
  socket.emit('rpa:manifest', { capabilities: [{ name: 'echo' }] }, () => process.send('online'));
  const { engine } = socket.io;
  if (dieAfterPong)
    engine.once('ping', () => engine.once('drain', () => process.kill(process.pid, 'SIGKILL')));
});
socket.on('connect_error', (error) => error.data && process.send(error.data.reason));
socket.on('rpa:job:dispatch', ({ jobId, input }, ack) => {
  ack({ accepted: true });
  socket.emit('rpa:job:result', { jobId, success: true, output: input });
});
process.on('disconnect', () => process.exit());
