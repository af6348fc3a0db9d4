// All that we use of Engine.IO beyond its documented interface. Its version is pinned in package.json, and
// engine-io.test.ts checks each of these against the library.
import { ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Server, Socket } from 'socket.io';

/** What carries a machine's socket, over long polls or a WebSocket. */
export type EngineSession = Socket['conn'];

export interface EnginePacket {
  type: string;
  data?: string | Buffer;
}

/** Between the packets of one poll or POST. */
export const PACKET_SEPARATOR = '\x1e';

interface PrivateMembers {
  id: string;
  writeBuffer: unknown[];
  sendPacket(type: string): void;
  transport: { onData(packet: string): void };
}

const privately = (session: EngineSession): PrivateMembers => session as unknown as PrivateMembers;

export function sessionIdOf(session: EngineSession): string {
  return privately(session).id;
}

export function findSession({ engine }: Server, id: string): EngineSession | undefined {
  return (engine as unknown as { clients: Record<string, EngineSession> }).clients[id];
}

/** Every client library answers a ping by itself. A noop ends a long poll. */
export function sendPacket(session: EngineSession, type: 'ping' | 'noop'): void {
  privately(session).sendPacket(type);
}

/** Handles packets as if the session's present transport had read them. */
export function receiverOf(session: EngineSession): (packet: string) => void {
  const { transport } = privately(session);
  return (packet) => transport.onData(packet);
}

/** Lets go of the session's first HTTP request, which would stay in memory for as long as the machine. */
export function forgetFirstRequest({ conn, handshake }: Socket): void {
  Object.assign(conn, { request: undefined });
  Object.assign(handshake, { headers: undefined, query: undefined, url: undefined, time: undefined });
}

/** Python's client drops its connection when one poll brings more. */
const MAX_PACKETS_PER_POLL = 16;

/** Keeps the surplus of a long poll for the next one. Returns the function that ends this. */
export function limitPollSize(session: EngineSession): (() => void) | undefined {
  if (session.transport.name !== 'polling') return undefined;
  let surplus: unknown[] = [];
  // Engine.IO shows its buffer in "flush", sends it, and says "drain", all in one tick.
  const holdBack = (packets: unknown[]): void => {
    if (session.transport.name === 'polling') surplus = packets.splice(MAX_PACKETS_PER_POLL);
  };
  const putBack = (): void => {
    if (surplus.length > 0) privately(session).writeBuffer = surplus.concat(privately(session).writeBuffer);
    surplus = [];
  };
  session.on('flush', holdBack).on('drain', putBack);
  return () => void session.off('flush', holdBack).off('drain', putBack);
}

/** In a middleware, only a WebSocket's upgrade comes with a response that Engine.IO has made up. */
export function isUpgrade(response: object): boolean {
  return !(response instanceof ServerResponse);
}

/** Puts a filter between a TCP socket and the WebSocket library, without the memory of a second stream. */
export function filterIncoming(
  socket: Duplex,
  Filter: new (forward: (bytes: Buffer) => void) => { write(bytes: Buffer): void },
): void {
  const push = socket.push.bind(socket);
  let hasRoom = true;
  const filter = new Filter((bytes) => void (hasRoom = push(bytes)));
  socket.push = (chunk: Buffer | null): boolean => {
    if (chunk === null || chunk.length === 0) return push(chunk);
    hasRoom = true;
    filter.write(chunk);
    return hasRoom;
  };
}
