// A machine's own traffic has its FloodBudget. These bound what comes before that can apply.
import type { IncomingMessage } from 'node:http';
import type { Connections } from './connections/connections.ts';
import {
  PACKET_SEPARATOR,
  sessionIdOf,
  type EnginePacket,
  type EngineSession,
} from './connections/engine-io.ts';

/** Room for a few handshakes, and for the pongs of a transport that waits to make one. */
const MAX_PACKETS_UNAUTHENTICATED = 10;
const MAX_PACKETS_PER_POST = 20_000;

/** Anyone can open a transport, and Socket.IO builds a socket for each CONNECT packet on it. */
export function guardTransport(conn: EngineSession, connections: Connections): void {
  const id = sessionIdOf(conn);
  let count = 0;
  conn.on('packet', ({ type, data }: EnginePacket) => {
    const isConnect = type === 'message' && data?.[0] === '0';
    if ((isConnect || !connections.ofSession(id)) && ++count > MAX_PACKETS_UNAUTHENTICATED) conn.close(true);
  });
}

/** Engine.IO decodes a whole POST before anyone sees a packet of it, and 16 MiB hold eight million. */
export function guardPost(request: IncomingMessage): void {
  // Reading a poll to its end would look to Engine.IO as if it had been cut.
  if (request.method !== 'POST') return;
  let packets = 0;
  request.on('data', (chunk: string | Buffer) => {
    for (let at = chunk.indexOf(PACKET_SEPARATOR); at !== -1; at = chunk.indexOf(PACKET_SEPARATOR, at + 1)) {
      if (++packets > MAX_PACKETS_PER_POST) return void request.destroy();
    }
  });
}
