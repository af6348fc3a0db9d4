// How the SDK and our services call a service. The SDK ships this file and what it imports.
import { Client, status } from '@grpc/grpc-js';
import type {
  ChannelCredentials,
  ChannelOptions,
  ClientDuplexStream,
  Metadata,
  MethodDefinition,
  ServiceError,
} from '@grpc/grpc-js';
import {
  Bundler,
  withRequestId,
  type Cancellable,
  type SendOptions,
  type UnaryCall,
} from './bundle-client.ts';
import { ClientRotation } from './client-rotation.ts';
import { MAX_MESSAGE_BYTES } from './wire.ts';

export { NEVER_SENT } from './grpc-internals.ts';
export { REASON_TRAILER, REQUEST_ID_HEADER } from './wire.ts';

const CHANNEL_OPTIONS: ChannelOptions = {
  'grpc.service_config': JSON.stringify({ loadBalancingConfig: [{ round_robin: {} }] }),
  'grpc.service_config_disable_resolution': 1,
  'grpc.dns_min_time_between_resolutions_ms': 1000,
  'grpc.initial_reconnect_backoff_ms': 100,
  'grpc.max_reconnect_backoff_ms': 1000,
  'grpc.max_receive_message_length': MAX_MESSAGE_BYTES,
  'grpc-node.max_session_memory': 1024,
  // A new replica may reuse an address, and must not inherit the old one's back-off.
  'grpc.use_local_subchannel_pool': 1,
  'grpc.enable_http_proxy': 0,
  'grpc.enable_channelz': 0,
};

interface Settings {
  credentials: ChannelCredentials;
  /** The name on the servers' certificate, where it is not the address. */
  serverName?: string;
  options: ChannelOptions;
  refreshMs?: number;
  /** Whether a call that times out has every replica dialled anew. */
  redialsAfterTimeout?: boolean;
}

export interface AttemptOptions extends SendOptions {
  /** For a stream, the longest wait for one message. */
  timeoutMs: number;
  signal?: AbortSignal;
}

export function isServiceError(error: unknown): error is ServiceError {
  return 'metadata' in Object(error);
}

/** Connections to every replica behind an address. Each call is made once, and fails with grpc-js's ServiceError. */
export class Transport {
  private readonly clients: ClientRotation;
  private readonly bundler = new Bundler();
  private readonly cancels = new Set<() => void>();

  constructor(
    address: string,
    private readonly settings: Settings,
  ) {
    const { credentials, serverName, refreshMs } = settings;
    const options = { ...CHANNEL_OPTIONS, ...settings.options };
    if (serverName) options['grpc.ssl_target_name_override'] = serverName;
    this.clients = new ClientRotation(() => new Client(address, credentials, options), refreshMs);
  }

  call<Request, Response>(
    method: MethodDefinition<Request, Response>,
    request: Request,
    metadata: Metadata,
    options: AttemptOptions,
  ): Promise<Response> {
    return new Promise((resolve, reject) => {
      let call: Cancellable | undefined;
      const { client, release } = this.borrow(options.signal, () => call?.cancel());
      const onEnd: UnaryCall['onEnd'] = (error, response) => {
        release();
        if (error?.code === status.DEADLINE_EXCEEDED) this.timedOut(client);
        if (error) reject(error);
        else resolve(response as Response);
      };
      try {
        call = this.bundler.call({ client, method, request, metadata, options, onEnd } as UnaryCall);
      } catch (error) {
        release();
        throw error;
      }
    });
  }

  /** A server's stream, read as fast as it is consumed. */
  async *read<Request, Response>(
    { path, requestSerialize: encode, responseDeserialize: decode }: MethodDefinition<Request, Response>,
    request: Request,
    metadata: Metadata,
    { requestId, timeoutMs, signal }: AttemptOptions,
  ): AsyncGenerator<Response, undefined> {
    const { client, release } = this.borrow(signal, () => call.cancel());
    const call = client.makeServerStreamRequest(
      path,
      encode,
      decode,
      request,
      withRequestId(metadata, requestId),
    );
    call.on('error', () => undefined);
    const giveUp = (): void => {
      call.cancel();
      this.timedOut(client);
    };
    let overdue = setTimeout(giveUp, timeoutMs);
    try {
      for await (const message of call) {
        clearTimeout(overdue);
        yield message as Response;
        overdue = setTimeout(giveUp, timeoutMs);
      }
    } finally {
      clearTimeout(overdue);
      call.cancel();
      release();
    }
  }

  openStream<Request, Response>(
    { path, requestSerialize, responseDeserialize }: MethodDefinition<Request, Response>,
    metadata: Metadata,
  ): ClientDuplexStream<Request, Response> {
    const { client, release } = this.borrow(undefined, () => stream.cancel());
    const stream = client.makeBidiStreamRequest(path, requestSerialize, responseDeserialize, metadata);
    return stream.once('status', release);
  }

  cancelAll(): void {
    for (const cancel of this.cancels) cancel();
  }

  /** Calls that are under way go on. */
  close(): void {
    this.clients.close();
  }

  private borrow(
    signal: AbortSignal | undefined,
    cancel: () => void,
  ): { client: Client; release: () => void } {
    const client = this.clients.borrow();
    this.cancels.add(cancel);
    signal?.addEventListener('abort', cancel);
    const release = (): void => {
      this.clients.giveBack(client);
      this.cancels.delete(cancel);
      signal?.removeEventListener('abort', cancel);
    };
    return { client, release };
  }

  private timedOut(client: Client): void {
    if (this.settings.redialsAfterTimeout) this.clients.replace(client);
  }
}
