// Engine.IO answers a message over its limit by closing the connection. That would leave the message's job open, and
// lose the results behind it. So such a message is shortened before Engine.IO sees it.
import { ServerResponse, type IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Socket } from 'socket.io';
import type { Connections } from '../connections.ts';
import { PACKET_SEPARATOR } from '../transport-guard.ts';
import { FrameFilter } from './frames.ts';
import { IncomingPacket } from './incoming-packet.ts';

function filterFrames(socket: Duplex): void {
  const push = socket.push.bind(socket);
  let hasRoom = true;
  const filter = new FrameFilter((bytes) => void (hasRoom = push(bytes)));
  socket.push = (chunk: Buffer | null): boolean => {
    if (chunk === null || chunk.length === 0) return push(chunk);
    hasRoom = true;
    filter.write(chunk);
    return hasRoom;
  };
}

/** Hands on each packet as it ends, so the POST as a whole may have any size. */
function readPost(conn: Socket['conn'], request: IncomingMessage, response: ServerResponse): void {
  // Its typings call this protected.
  const transport = conn.transport as unknown as { onData(packet: string): void };
  const nextPacket = (): IncomingPacket => new IncomingPacket((bytes) => transport.onData(bytes.toString()));
  let packet = nextPacket();
  request.on('data', (chunk: Buffer) => {
    let from = 0;
    for (let at = chunk.indexOf(PACKET_SEPARATOR); at !== -1; at = chunk.indexOf(PACKET_SEPARATOR, from)) {
      packet.write(chunk.subarray(from, at));
      packet.end();
      packet = nextPacket();
      from = at + 1;
    }
    packet.write(chunk.subarray(from));
    if (conn.readyState === 'closed' && !request.complete) request.destroy();
  });
  request.on('end', () => {
    packet.end();
    response.writeHead(200, { 'content-type': 'text/plain', 'cache-control': 'no-store' }).end('ok');
  });
}

/** For `engine.use`, which sees each request and each upgrade. */
export function shortenOversizeMessages(
  connections: Connections,
): (request: IncomingMessage, response: ServerResponse, next: () => void) => void {
  const posting = new WeakSet<Socket['conn']>();
  return (request, response, next) => {
    // Only a WebSocket's upgrade comes with a response that Engine.IO has made up.
    if (!((response as object) instanceof ServerResponse)) {
      filterFrames(request.socket);
      return next();
    }
    if (request.method !== 'POST') return next();

    const sessionId = new URLSearchParams(request.url!.split('?')[1]).get('sid') ?? '';
    const connection = connections.ofSession(sessionId);
    const conn = connection?.phase === 'open' ? connection.socket.conn : undefined;
    if (conn?.transport.name !== 'polling' || posting.has(conn)) return next();
    posting.add(conn);
    request.once('close', () => posting.delete(conn));
    readPost(conn, request, response);
  };
}
