import type { Server, Socket } from 'node:net';

const HANDSHAKE_RECORD = 0x16;
const FIRST_BYTE_TIMEOUT_MS = 60_000;

/**
 * Lets a server in clear text share its port: each connection that opens with a TLS handshake goes to `onTls`.
 * Returns the way to give that server a connection directly.
 */
export function divertTls(server: Server, onTls: (socket: Socket) => void): (socket: Socket) => void {
  const listeners = server.listeners('connection');
  const serve = (socket: Socket): void => listeners.forEach((listener) => void listener.call(server, socket));
  server.removeAllListeners('connection').on('connection', (socket) => {
    const drop = (): void => void socket.destroy();
    const silent = setTimeout(drop, FIRST_BYTE_TIMEOUT_MS);
    socket.on('error', drop).once('close', () => clearTimeout(silent));
    socket.once('readable', () => {
      clearTimeout(silent);
      const beginning = socket.read() as Buffer | null;
      if (!beginning) return drop();
      socket.unshift(beginning);
      if (beginning[0] === HANDSHAKE_RECORD) onTls(socket);
      else serve(socket);
    });
  });
  return serve;
}
