import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { LIMITS, SOCKET_PATH, textParser } from '@karma-rpa/protocol';
import type { Logger } from '@karma-rpa/runtime';
import { Server } from 'socket.io';
import type { Config } from '../config.ts';
import type { Connections } from './connections/connections.ts';
import { sessionIdOf, type EngineSession } from './connections/engine-io.ts';
import type { EventRouter } from './events/router.ts';
import type { Handshake } from './handshake.ts';
import { redisAdapter } from './notices.ts';
import { shortenOversizeMessages } from './oversize/middleware.ts';
import { guardTransport } from './transport-guard.ts';

/** A session's id names its gateway, so that any other can forward its requests. */
export function ownerOfSession(sessionId: string): string {
  return sessionId.split('.', 1)[0]!;
}

export function createSocketServer(
  gatewayId: string,
  { redisUrl, heartbeatTimeoutMs }: Pick<Config, 'redisUrl' | 'heartbeatTimeoutMs'>,
  log: Logger,
): Server {
  // Its HTTP server never listens: the public one passes on the requests that are ours.
  const io = new Server(createServer(), {
    path: SOCKET_PATH,
    serveClient: false,
    parser: textParser,
    adapter: redisAdapter(redisUrl, log),
    maxHttpBufferSize: LIMITS.socketMessageBytes,
    // Engine.IO's own limits would drop a stalled or slow machine long before the heartbeat rule does.
    pingTimeout: heartbeatTimeoutMs,
    httpRequestBodyTimeout: heartbeatTimeoutMs,
    // The stock client pauses polling to upgrade, and never resumes if we give up: its results would wait for good.
    upgradeTimeout: heartbeatTimeoutMs,
    // Room for a handshake that waits in a storm.
    connectTimeout: 90_000,
  });
  io.engine.generateId = () => `${gatewayId}.${randomBytes(18).toString('base64url')}`;
  return io;
}

export function acceptMachines(
  io: Server,
  handshake: Handshake,
  connections: Connections,
  events: EventRouter,
): void {
  io.engine.use(shortenOversizeMessages(connections));
  io.engine.on('connection', (conn: EngineSession) => guardTransport(conn, connections));
  io.use((socket, next) => void handshake.run(socket).then(next));
  io.on('connection', (socket) => {
    const connection = connections.ofSession(sessionIdOf(socket.conn));
    if (!connection) return void socket.conn.close();
    connections.open(connection);
    events.listen(connection);
  });
}
