import {
  createServer,
  IncomingMessage,
  type RequestListener,
  type Server,
  type ServerResponse,
} from 'node:http';
import type { Duplex } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { SOCKET_PATH } from '@karma-rpa/protocol';
import { divertTls, type Certificates } from '@karma-rpa/rpc';
import type { Server as SocketServer } from 'socket.io';
import { FORWARDED_HEADER, type Forwarder, type Session } from './cluster/forwarder.ts';
import type { GatewayDirectory } from './cluster/gateway-directory.ts';
import type { Lease } from './sockets/connections/lease.ts';
import { ownerOfSession } from './sockets/server.ts';
import { guardPost } from './sockets/transport-guard.ts';

/** Longer than load balancers keep an idle connection, so that it is never we who close one as they reuse it. */
const KEEP_ALIVE_MS = 620_000;

const isSocketRequest = ({ url = '' }: IncomingMessage): boolean => url.startsWith(SOCKET_PATH.slice(0, -1));

/**
 * Node takes a request from its parser if `upgrade` is true. Java's client and `curl --http2` offer h2c with ordinary
 * requests, so only a WebSocket counts. The option for this, `shouldUpgradeCallback`, is not in Node 20.
 */
class PublicRequest extends IncomingMessage {
  declare private offersUpgrade: boolean;

  get upgrade(): boolean {
    const isWebSocket = this.offersUpgrade && this.headers.upgrade?.toLowerCase() === 'websocket';
    return isWebSocket || this.method === 'CONNECT';
  }

  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
}

/** The one public port. It sends each request to the REST API, to our own sockets, or to another gateway's. */
export class PublicServer {
  readonly http: Server;
  private openApiCalls = 0;

  constructor(
    private readonly api: RequestListener,
    private readonly io: SocketServer,
    private readonly lease: Lease,
    private readonly gateways: GatewayDirectory,
    private readonly forwarder: Forwarder,
  ) {
    const options = { keepAliveTimeout: KEEP_ALIVE_MS, IncomingMessage: PublicRequest };
    this.http = createServer(options, (request, response) => {
      void this.onRequest(request, response);
    });
    this.http.on('upgrade', (request, socket, head) => void this.onUpgrade(request, socket, head));
  }

  get isIdle(): boolean {
    return this.openApiCalls === 0 && this.forwarder.isIdle;
  }

  /** Clear text stays open beside it, for probes and for a load balancer that cannot encrypt. */
  acceptTls(certificates: Certificates): void {
    const tls = createTlsServer(certificates.pems);
    certificates.on('change', () => tls.setSecureContext(certificates.pems));
    const serve = divertTls(this.http, (socket) => tls.emit('connection', socket));
    tls.on('secureConnection', serve).on('tlsClientError', (_error, socket) => socket.destroy());
  }

  private async onRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (this.lease.isDraining) response.setHeader('connection', 'close');
    if (!isSocketRequest(request)) {
      this.openApiCalls++;
      response.once('close', () => this.openApiCalls--);
      return void this.api(request, response);
    }
    const place = await this.placeOf(request);
    if (response.destroyed) return;
    if (place === 'refused') response.writeHead(503, { 'retry-after': '1' }).end();
    else if (place !== 'here') this.forwarder.forwardRequest(place, request, response);
    else {
      this.io.engine.handleRequest(request, response);
      guardPost(request);
    }
  }

  private async onUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    socket.on('error', () => socket.destroy());
    const refuse = (status: string): void => {
      socket.end(`HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`, () =>
        socket.destroy(),
      );
    };
    if (!isSocketRequest(request)) return refuse('404 Not Found');
    const place = await this.placeOf(request);
    if (socket.destroyed) return;
    if (place === 'here') this.io.engine.handleUpgrade(request, socket, head);
    // A machine whose upgrade is refused goes on polling, and does not come to depend on a gateway that stops.
    else if (place === 'refused' || this.lease.isDraining) refuse('503 Service Unavailable');
    else this.forwarder.forwardUpgrade(place, request, socket, head);
  }

  /** A session that nobody is known to own is "here", where Engine.IO says that it is unknown. */
  private async placeOf(request: IncomingMessage): Promise<Session | 'here' | 'refused'> {
    const id = new URLSearchParams(request.url!.split('?')[1]).get('sid');
    if (!id) return this.lease.isDraining ? 'refused' : 'here';
    if (ownerOfSession(id) === this.lease.gatewayId || request.headers[FORWARDED_HEADER]) return 'here';
    const owner = await this.gateways.find(ownerOfSession(id));
    return owner ? { id, owner } : 'here';
  }
}
