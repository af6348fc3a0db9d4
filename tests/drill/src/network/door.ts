import { once } from 'node:events';
import { createServer, request as httpRequest, type IncomingMessage, type ServerResponse } from 'node:http';
import { connect, type AddressInfo, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { SOCKET_PATH } from '@karma-rpa/protocol';
import type { Backend, Balancer } from './balancer.ts';

/** How long a gateway's end of a black-holed connection outlives the machine's. The machine is back by then. */
const HALF_OPEN_MS = 8000;

const ignore = (): void => undefined;

/** One party's own port on the balancer, so that the drill knows whose connections it cuts and where they lead. */
export class Door {
  /** The gateway that holds the latest session, and the one that took the latest WebSocket. */
  private owner = '';
  private carrier = '';
  private readonly sockets = new Set<Socket>();
  private readonly tunnels = new Map<Socket, Socket>();
  private readonly swallowed = new WeakSet<Socket>();
  private darkness = 0;

  private readonly server = createServer({ keepAliveTimeout: 0, noDelay: true })
    .on('connection', (socket) => {
      this.sockets.add(socket.on('error', ignore).once('close', () => this.sockets.delete(socket)));
      if (this.darkness > 0) this.swallowed.add(socket);
    })
    .on('request', (request, response) => {
      const chunks: Buffer[] = [];
      request.on('data', (chunk: Buffer) => chunks.push(chunk));
      request.on('end', () => this.forward(request, Buffer.concat(chunks), response));
    })
    .on('upgrade', (request, _socket, head) => this.tunnel(request, head));

  private constructor(private readonly balancer: Balancer) {}

  static async open(balancer: Balancer): Promise<Door> {
    const door = new Door(balancer);
    await once(door.server.listen(0, '127.0.0.1'), 'listening');
    return door;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** The gateways that the machine's session depends on. Polls pass through every one in turn. */
  gateways(transport: string): string[] {
    if (transport === 'websocket') return [this.owner, this.carrier];
    return this.balancer.backends.map(({ name }) => name);
  }

  /** Both ends learn of it at once. */
  cut(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  /** Nothing passes and nobody is told. Then the machine's end is reset, while the gateway's stays open. */
  async blackHole(durationMs: number): Promise<void> {
    this.darkness++;
    for (const socket of this.sockets) this.swallowed.add(socket);
    for (const [down, up] of this.tunnels) {
      down.unpipe(up).resume();
      up.unpipe(down).resume();
    }
    await sleep(durationMs);
    this.darkness--;
    this.cut();
  }

  close(): void {
    this.server.close();
    this.cut();
  }

  private route({ url = '' }: IncomingMessage): Backend {
    const backend = this.balancer.next();
    if (url.startsWith(SOCKET_PATH) && !url.includes('sid=')) this.owner = backend.name;
    return backend;
  }

  private hangUp(down: Socket, up: { destroy(): unknown }): void {
    if (this.swallowed.has(down)) setTimeout(() => up.destroy(), HALF_OPEN_MS);
    else up.destroy();
  }

  private forward(request: IncomingMessage, body: Buffer, response: ServerResponse, tries = 1): void {
    const { socket, method, url: path } = request;
    if (this.swallowed.has(socket) || socket.destroyed) return;
    const backend = this.route(request);
    const { host, port } = backend;
    const headers = { ...request.headers, connection: 'keep-alive' };
    const upstream = httpRequest({ host, port, method, path, headers, agent: this.balancer.agent });
    const fail = (error: Error): void => {
      if (this.swallowed.has(socket)) return;
      if (response.headersSent) response.destroy();
      else if (this.balancer.mayTryAnother(backend, error, tries))
        this.forward(request, body, response, tries + 1);
      else response.writeHead(502).end();
    };
    upstream.on('error', fail).on('response', (answer) => {
      answer.on('error', fail);
      if (this.swallowed.has(socket)) return void answer.resume();
      const { connection, 'keep-alive': keepAlive, ...endToEnd } = answer.headers;
      answer.pipe(response.writeHead(answer.statusCode!, endToEnd));
    });
    response.once('close', () => response.writableFinished || this.hangUp(socket, upstream));
    upstream.end(body);
  }

  private tunnel(request: IncomingMessage, head: Buffer): void {
    const down = request.socket;
    if (this.swallowed.has(down)) return void down.resume();
    const { name, host, port } = this.route(request);
    this.carrier = name;
    const up = connect({ host, port, noDelay: true }).on('error', ignore);
    const headers = Object.entries(request.headers).map(([key, value]) => `${key}: ${String(value)}\r\n`);
    up.write(`GET ${request.url} HTTP/1.1\r\n${headers.join('')}\r\n`);
    up.write(head);
    this.tunnels.set(down, up);
    up.once('close', () => this.swallowed.has(down) || down.destroySoon());
    down.once('close', () => {
      this.tunnels.delete(down);
      // A machine that closed in good order has its last bytes delivered.
      if (down.readableEnded && !this.swallowed.has(down)) up.destroySoon();
      else this.hangUp(down, up);
    });
    down.pipe(up).pipe(down);
  }
}
