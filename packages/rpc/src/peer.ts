import {
  Metadata,
  type ClientDuplexStream,
  type MethodDefinition,
  type ServiceDefinition,
} from '@grpc/grpc-js';
import { unavailable } from '@karma-rpa/runtime';
import { toFault } from './faults.ts';
import type { Security } from './security.ts';
import { isServiceError, Transport, type AttemptOptions } from './transport.ts';
import type { CallOptions, Calls } from './types.ts';
import { WINDOW_BYTES } from './wire.ts';

const DEFAULT_TIMEOUT_MS = 5000;

/** Another service of ours, behind a DNS name or `ipv4:host:port,host:port`. Its calls fail with a Fault. */
export class Peer {
  private readonly transport: Transport;

  constructor(
    address: string,
    private readonly security: Security,
  ) {
    this.transport = new Transport(address, {
      credentials: security.channelCredentials(),
      serverName: security.serverName,
      refreshMs: security.peerRefreshMs,
      options: {
        // Takes a frozen replica out of the round.
        'grpc.keepalive_time_ms': 5000,
        'grpc.keepalive_timeout_ms': 5000,
        'grpc.keepalive_permit_without_calls': 1,
        'grpc-node.flow_control_window': WINDOW_BYTES,
      },
    });
  }

  /** The service's unary methods as promises. */
  calls<Service extends ServiceDefinition>(service: Service): Calls<Service> {
    const calls = Object.entries(service).map(([name, method]) => [
      name,
      async (request: unknown, options: CallOptions = {}): Promise<unknown> =>
        this.transport.call(method, request, ...(await this.prepare(options))).catch(throwAsFault),
    ]);
    return Object.fromEntries(calls) as Calls<Service>;
  }

  async *read<Request, Response>(
    method: MethodDefinition<Request, Response>,
    request: Request,
    options: CallOptions,
  ): AsyncGenerator<Response, undefined> {
    const messages = this.transport.read(method, request, ...(await this.prepare(options)));
    try {
      yield* messages;
    } catch (error) {
      throwAsFault(error);
    }
  }

  async stream<Request, Response>(
    method: MethodDefinition<Request, Response>,
    headers: Record<string, string> = {},
  ): Promise<ClientDuplexStream<Request, Response>> {
    const metadata = await this.security.addIdentity(Metadata.fromHttp2Headers(headers));
    return this.transport.openStream(method, metadata);
  }

  close(): void {
    this.transport.close();
  }

  private async prepare(options: CallOptions): Promise<[Metadata, AttemptOptions]> {
    const { apiKey, requestId, bundled, keepStream, timeoutMs = DEFAULT_TIMEOUT_MS, signal } = options;
    const metadata = await this.security.addIdentity(new Metadata());
    if (signal?.aborted) throw unavailable(signal.reason);
    if (!apiKey) return [metadata, { requestId, bundled, keepStream, timeoutMs, signal }];
    // A key is one caller's own, so its call joins no bundle.
    metadata.set('authorization', `Bearer ${apiKey}`);
    return [metadata, { requestId, timeoutMs, signal }];
  }
}

/** What is not gRPC's error, such as a request that cannot be encoded, stays as it is. */
function throwAsFault(error: unknown): never {
  throw isServiceError(error) ? toFault(error) : error;
}
