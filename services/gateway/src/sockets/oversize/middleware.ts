// Engine.IO answers a message over its limit by closing the connection. That would leave the message's job open, and
// lose the results behind it. So such a message is shortened before Engine.IO sees it.
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Connections } from '../connections/connections.ts';
import {
  filterIncoming,
  isUpgrade,
  PACKET_SEPARATOR,
  receiverOf,
  type EngineSession,
} from '../connections/engine-io.ts';
import { FrameFilter } from './frames.ts';
import { IncomingPacket } from './incoming-packet.ts';

/** Hands on each packet as it ends, so the POST as a whole may have any size. */
function readPost(conn: EngineSession, request: IncomingMessage, response: ServerResponse): void {
  const receive = receiverOf(conn);
  const nextPacket = (): IncomingPacket => new IncomingPacket((bytes) => receive(bytes.toString()));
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
  const posting = new WeakSet<EngineSession>();
  return (request, response, next) => {
    if (isUpgrade(response)) {
      filterIncoming(request.socket, FrameFilter);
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
