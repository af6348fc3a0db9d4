import { Agent, request as httpRequest, type IncomingMessage, type ServerResponse } from 'node:http';
import { connect, type Socket, type TcpNetConnectOpts } from 'node:net';
import type { Duplex } from 'node:stream';
import { connect as connectTls } from 'node:tls';
import { Peer, type Security } from '@karma-rpa/rpc';
import { GatewayServiceService } from '@karma-rpa/rpc/gateway';
import type { Gateway } from '@karma-rpa/rpc/registry';
import { Gauge } from 'prom-client';

const forwarding = new Gauge({
  name: 'karma_forwarded_sessions',
  help: 'Polls and WebSockets that this gateway carries for another.',
});

/** Marks a forwarded request, which is never forwarded again: its owner's address may have been reused. */
export const FORWARDED_HEADER = 'x-karma-forwarded';

const PASSED_HEADERS = ['accept-encoding', 'origin', 'user-agent'];

export interface Session {
  id: string;
  owner: Gateway;
}

function addressOf({ httpAddress }: Gateway): { host: string; port: number } {
  const colon = httpAddress.lastIndexOf(':');
  return {
    host: httpAddress.slice(0, colon).replace(/^\[|\]$/g, ''),
    port: Number(httpAddress.slice(colon + 1)),
  };
}

/** A request's first line and headers as they go on the wire. */
function forwardedHead({ method, url, httpVersion, rawHeaders }: IncomingMessage): Buffer {
  const headers = rawHeaders.map((text, at) => text + (at % 2 === 0 ? ': ' : '\r\n')).join('');
  return Buffer.from(
    `${method} ${url} HTTP/${httpVersion}\r\n${FORWARDED_HEADER}: 1\r\n${headers}\r\n`,
    'latin1',
  );
}

/** Passes a session's requests to the gateway that holds it, so that no load balancer needs sticky sessions. */
export class Forwarder {
  private readonly agent = Object.assign(new Agent({ keepAlive: true, timeout: 60_000 }), {
    createConnection: ({ host, port }: TcpNetConnectOpts) => this.connect({ host, port, timeout: 60_000 }),
  });
  private readonly active = new Set<Session>();

  constructor(
    private readonly security: Security,
    private readonly mayEncrypt: boolean,
  ) {}

  get isIdle(): boolean {
    return this.active.size === 0;
  }

  get sessionIds(): string[] {
    return Array.from(this.active, ({ id }) => id);
  }

  forwardRequest(session: Session, request: IncomingMessage, response: ServerResponse): void {
    const { method, url: path } = request;
    // Engine.IO reads a body only from a POST. No other header of a stranger's is passed on.
    const names = method === 'POST' ? [...PASSED_HEADERS, 'content-type', 'content-length'] : PASSED_HEADERS;
    const passed = Object.entries(request.headers).filter(([name]) => names.includes(name));
    const headers = { ...Object.fromEntries(passed), [FORWARDED_HEADER]: '1' };
    const upstream = httpRequest(
      { ...addressOf(session.owner), agent: this.agent, method, path, headers },
      (answer) => {
        // These concern one hop only.
        delete answer.headers.connection;
        delete answer.headers['keep-alive'];
        response.writeHead(answer.statusCode ?? 502, answer.headers);
        answer.on('error', () => response.destroy()).pipe(response);
      },
    );
    upstream.on('error', () => (response.headersSent ? response.destroy() : response.writeHead(502).end()));
    this.track(session, response, () => response.writableFinished || upstream.destroy());
    if (method === 'POST') request.pipe(upstream);
    else upstream.end();
  }

  forwardUpgrade(session: Session, request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const upstream = this.connect(addressOf(session.owner));
    upstream.write(forwardedHead(request));
    upstream.write(head);
    // When one side goes, what it had sent is still delivered to the other.
    const finish = (other: Duplex): void => {
      other.end(() => other.destroy());
      setTimeout(() => other.destroy(), 5000).unref();
    };
    upstream.on('error', () => undefined).on('close', () => finish(socket));
    this.track(session, socket, () => finish(upstream));
    socket.pipe(upstream).pipe(socket);
  }

  async askOwnersToDetach(): Promise<void> {
    const { sessionIds } = this;
    const addresses = new Set(Array.from(this.active, ({ owner }) => owner.grpcAddress));
    const owners = Array.from(addresses, (address) => new Peer(address, this.security));
    await Promise.allSettled(
      owners.map((owner) => owner.calls(GatewayServiceService).detach({ sessionIds }, { timeoutMs: 2000 })),
    );
    for (const owner of owners) owner.close();
  }

  private connect(address: TcpNetConnectOpts): Socket {
    const { calling, serving, serverName } = this.security;
    const socket =
      calling && serving && this.mayEncrypt
        ? connectTls({ ...address, secureContext: calling.context, servername: serverName })
        : connect(address);
    return socket.setNoDelay().setKeepAlive(true);
  }

  private track(session: Session, downstream: ServerResponse | Duplex, onClose: () => unknown): void {
    this.active.add(session);
    forwarding.inc();
    downstream.once('close', () => {
      this.active.delete(session);
      forwarding.dec();
      onClose();
    });
  }
}
