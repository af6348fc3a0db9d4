import {
  Metadata,
  type ClientDuplexStream,
  type MethodDefinition,
  type ServiceDefinition,
  type ServiceError,
} from '@grpc/grpc-js';
import { unavailable } from '@karma-rpa/runtime';
import { Bundles, callAlone, REQUEST_ID_HEADER } from './bundles.ts';
import { connectTo } from './channel.ts';
import type { Clients } from './clients.ts';
import { toFault } from './faults.ts';
import type { Security } from './security.ts';
import type { CallOptions, Calls } from './types.ts';

const DEFAULT_TIMEOUT_MS = 5000;

/** A channel to every replica behind an address: a DNS name, or `ipv4:host:port,host:port`. */
export class Peer {
  private readonly clients: Clients;
  private readonly bundles = new Bundles();

  constructor(
    address: string,
    private readonly security: Security,
  ) {
    this.clients = connectTo(address, security);
  }

  /** The service's unary methods as promises. They reject with a Fault. */
  calls<Service extends ServiceDefinition>(service: Service): Calls<Service> {
    const calls = Object.entries(service).map(([name, method]) => [
      name,
      (request: unknown, options: CallOptions = {}) => this.unary(method, request, options),
    ]);
    return Object.fromEntries(calls) as Calls<Service>;
  }

  async stream<Request, Response>(
    method: MethodDefinition<Request, Response>,
    headers: Record<string, string> = {},
  ): Promise<ClientDuplexStream<Request, Response>> {
    const metadata = await this.security.addIdentity(new Metadata());
    for (const [name, value] of Object.entries(headers)) metadata.set(name, value);
    const client = this.clients.borrow();
    return client
      .makeBidiStreamRequest(method.path, method.requestSerialize, method.responseDeserialize, metadata)
      .once('status', () => this.clients.giveBack(client));
  }

  /** A server's stream, read as fast as it is consumed. It throws a Fault, also when a message takes `timeoutMs`. */
  async *read<Request, Response>(
    method: MethodDefinition<Request, Response>,
    request: Request,
    { apiKey, requestId, timeoutMs = DEFAULT_TIMEOUT_MS, signal }: CallOptions,
  ): AsyncGenerator<Response, undefined> {
    const metadata = await this.metadataFor(apiKey, signal);
    if (requestId) metadata.set(REQUEST_ID_HEADER, requestId);
    const client = this.clients.borrow();
    const call = client
      .makeServerStreamRequest(
        method.path,
        method.requestSerialize,
        method.responseDeserialize,
        request,
        metadata,
      )
      .on('error', () => undefined)
      .once('status', () => this.clients.giveBack(client));
    const cancel = (): void => call.cancel();
    signal?.addEventListener('abort', cancel);
    let overdue = setTimeout(cancel, timeoutMs);
    try {
      for await (const message of call) {
        clearTimeout(overdue);
        yield message as Response;
        overdue = setTimeout(cancel, timeoutMs);
      }
    } catch (error) {
      throw toFault(error as ServiceError);
    } finally {
      clearTimeout(overdue);
      signal?.removeEventListener('abort', cancel);
      cancel();
    }
  }

  close(): void {
    this.clients.close();
  }

  private async metadataFor(apiKey?: string, signal?: AbortSignal): Promise<Metadata> {
    const metadata = await this.security.addIdentity(new Metadata());
    if (apiKey) metadata.set('authorization', `Bearer ${apiKey}`);
    if (signal?.aborted) throw unavailable(signal.reason);
    return metadata;
  }

  private async unary(
    method: MethodDefinition<unknown, unknown>,
    request: unknown,
    { apiKey, requestId, bundled, timeoutMs = DEFAULT_TIMEOUT_MS, signal }: CallOptions,
  ): Promise<unknown> {
    const metadata = await this.metadataFor(apiKey, signal);
    return new Promise((resolve, reject) => {
      const cancel = (): void => call.cancel();
      const client = this.clients.borrow();
      const onEnd = (error: ServiceError | null, response: unknown): void => {
        this.clients.giveBack(client);
        signal?.removeEventListener('abort', cancel);
        if (error) reject(toFault(error));
        else resolve(response);
      };
      const unary = { client, method, request, metadata, requestId, timeoutMs, onEnd };
      const call = bundled && !apiKey ? this.bundles.call(unary) : callAlone(unary);
      signal?.addEventListener('abort', cancel);
    });
  }
}
