import type { CloseOrder } from '@karma-rpa/rpc/registry';
import type { Logger } from '@karma-rpa/runtime';
import { Gauge } from 'prom-client';
import type { Socket } from 'socket.io';
import type { CloseReporter } from './close-reporter.ts';
import { Connection } from './connection.ts';
import { limitPollSize, sessionIdOf, type EnginePacket } from './engine-io.ts';

const sockets = new Gauge({ name: 'karma_sockets', help: 'Machines connected to this gateway.' });

/** Longer than dispatch waits for a machine that is being moved. */
const REMEMBER_MOVE_MS = 30_000;

/** Every connection on this gateway, and the ways in which one ends. */
export class Connections {
  private readonly byId = new Map<string, Connection>();
  private readonly bySession = new Map<string, { connection: Connection; unwatch: () => void }>();
  private readonly recentlyMoved = new Set<string>();
  private noneSilentUntil = 0;

  constructor(
    private readonly closeReporter: CloseReporter,
    private readonly log: Logger,
  ) {}

  get size(): number {
    return this.byId.size;
  }

  all(): Iterable<Connection> {
    return this.byId.values();
  }

  get(id: string): Connection | undefined {
    return this.byId.get(id);
  }

  ofSession(sessionId: string): Connection | undefined {
    return this.bySession.get(sessionId)?.connection;
  }

  wasMoved(id: string): boolean {
    return this.recentlyMoved.has(id);
  }

  /** Undefined if the transport already carries one: both would answer a probe, and look like a duplicate. */
  begin(socket: Socket): Connection | undefined {
    const { conn } = socket;
    if (this.bySession.has(sessionIdOf(conn)) || conn.readyState !== 'open') return undefined;
    const connection = new Connection(socket);

    const onSent = ({ type }: EnginePacket): void => void (type === 'ping' && connection.unansweredPings++);
    const onReceived = ({ type, data }: EnginePacket): void => {
      if (type === 'pong' && connection.unansweredPings > 0) connection.unansweredPings--;
      else if (!connection.budget.spend(data?.length ?? 0)) this.drop(connection, 'flooding');
    };
    // Socket.IO fires no "disconnect" for a machine that leaves during the handshake.
    const onClose = (): void => this.end(connection);
    conn.on('packetCreate', onSent).on('packet', onReceived).on('close', onClose);
    const liftLimit = limitPollSize(conn);
    const unwatch = (): void => {
      conn.off('packetCreate', onSent).off('packet', onReceived).off('close', onClose);
      liftLimit?.();
    };

    this.byId.set(connection.id, connection);
    this.bySession.set(sessionIdOf(conn), { connection, unwatch });
    return connection;
  }

  open(connection: Connection): void {
    connection.phase = 'open';
    connection.lastEventAt = performance.now();
    connection.socket.on('disconnect', () => this.end(connection));
    sockets.inc();
    this.log.info({ clientId: connection.clientId, connectionId: connection.id }, 'machine connected');
  }

  /** Forgets the connection. The handshake reports one that never opened, since it knows whether there is a need. */
  end(connection: Connection, moving = false): void {
    if (connection.phase === 'closed') return;
    if (connection.phase === 'open') sockets.dec();
    if (connection.clientId) this.closeReporter.add({ last: connection.heartbeat, moving });
    connection.phase = 'closed';
    this.byId.delete(connection.id);
    const sessionId = sessionIdOf(connection.socket.conn);
    this.bySession.get(sessionId)?.unwatch();
    this.bySession.delete(sessionId);
  }

  /** Closes the transport, which leaves a stock client free to reconnect. A Socket.IO disconnect would not. */
  drop(connection: Connection, why: string): void {
    const { clientId, id: connectionId } = connection;
    this.log.info({ clientId, connectionId, why }, 'dropped a connection');
    this.end(connection);
    connection.socket.conn.close(true);
  }

  /** Like a drop, but what we have written is delivered first, and dispatch waits for the machine's return. */
  move(connection: Connection): void {
    this.recentlyMoved.add(connection.id);
    setTimeout(() => this.recentlyMoved.delete(connection.id), REMEMBER_MOVE_MS);
    this.end(connection, true);
    connection.socket.conn.close();
  }

  applyCloseOrder({ connectionId, reason }: CloseOrder): void {
    const connection = this.byId.get(connectionId);
    if (!connection) return;
    connection.closeReason = reason;
    if (connection.phase === 'handshake') return;
    if (reason === 'superseded') this.drop(connection, reason);
    else connection.socket.disconnect(true);
  }

  /** Transport pongs are automatic, so they say nothing about the program. Only its events count. */
  dropSilent(timeoutMs: number): void {
    const now = performance.now();
    if (now < this.noneSilentUntil) return;
    let earliest = now;
    for (const connection of this.byId.values()) {
      if (connection.phase !== 'open') continue;
      if (connection.lastEventAt < now - timeoutMs) this.drop(connection, 'no heartbeat');
      else earliest = Math.min(earliest, connection.lastEventAt);
    }
    this.noneSilentUntil = earliest + timeoutMs;
  }
}
