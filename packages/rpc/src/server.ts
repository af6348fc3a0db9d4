import { once } from 'node:events';
import type { Http2Server } from 'node:http2';
import { isIPv6 } from 'node:net';
import { fromBinary, toBinary } from '@bufbuild/protobuf';
import { FileDescriptorProtoSchema, FileDescriptorSetSchema } from '@bufbuild/protobuf/wkt';
import {
  Server,
  type handleServerStreamingCall,
  type handleUnaryCall,
  type MethodDefinition,
  type ServerDuplexStream,
  type ServerWritableStream,
  type ServiceDefinition,
  type StatusObject,
} from '@grpc/grpc-js';
import { ReflectionService } from '@grpc/reflection';
import { asFault, SetupError, startChore, unavailable, type Logger } from '@karma-rpa/runtime';
import { HealthImplementation } from 'grpc-health-check';
import { bundlePathBeside } from './bundles.ts';
import { divertTls } from './divert-tls.ts';
import { toStatus } from './faults.ts';
import { PUBLIC_DESCRIPTORS } from './gen/descriptors.ts';
import {
  DispatchServiceService,
  type BundleRequest,
  type BundleResponse,
} from './gen/karma/dispatch/v1/dispatch.ts';
import { IncomingCall } from './incoming-call.ts';
import type { Security } from './security.ts';
import { serveBundle, type UnaryMethod } from './serve-bundle.ts';
import type { Handlers } from './types.ts';

/** Above the largest batch of the largest results. */
export const MAX_MESSAGE_BYTES = 32 * 1024 * 1024;
export const WINDOW_BYTES = 1024 * 1024;

/** Metadata on a link: the gateway that it is meant for, since addresses get reused. */
export const GATEWAY_ID_HEADER = 'karma-gateway';

export function joinHostPort(host: string, port: number): string {
  return isIPv6(host) ? `[${host}]:${port}` : `${host}:${port}`;
}

/** grpc-js has no API for what is done with these. */
function http2ServersOf(server: Server): Http2Server[] {
  return [...(server as unknown as { http2Servers: Map<Http2Server, unknown> }).http2Servers.keys()];
}

/**
 * With HTTP/2's 64 KiB window, a batch takes several round trips, and a flood queues up unseen at its caller instead
 * of being refused.
 */
function widenWindows(http2: Http2Server): void {
  http2.on('session', (session) => {
    session.settings({ initialWindowSize: WINDOW_BYTES });
    session.setLocalWindowSize(WINDOW_BYTES);
  });
}

type Handler = (request: unknown, call: IncomingCall) => Promise<unknown>;

export class RpcServer {
  private readonly server: Server;
  private readonly health = new HealthImplementation({ '': 'SERVING' });
  private readonly names = [''];
  private readonly streams = new Set<AbortController>();
  private draining = false;
  private openCalls = 0;
  private lastFailureLoggedAt = 0;

  /** `maxConnectionAgeMs` has no grace period, because its end would cut calls that still wait for a job. */
  constructor(
    private readonly security: Security,
    private readonly log: Logger,
    maxConnectionAgeMs?: number,
  ) {
    this.server = new Server({
      'grpc.max_receive_message_length': MAX_MESSAGE_BYTES,
      'grpc-node.max_session_memory': 1024,
      'grpc.enable_channelz': 0,
      // No keepalive: Node cannot ping a connection that a drain has begun to end, and grpc-js then cuts its calls.
      'grpc.max_connection_idle_ms': 900_000,
      ...(maxConnectionAgeMs && { 'grpc.max_connection_age_ms': maxConnectionAgeMs }),
    });
    this.health.addToServer(this.server);
  }

  /** Serves methods that only our own services may call. */
  addInternal<Service extends ServiceDefinition>(service: Service, handlers: Handlers<Service>): void {
    this.add(service, handlers, (handler) => async (request, call) => {
      await this.security.checkIdentity(call.metadata);
      return handler(request, call);
    });
  }

  addInternalStream<Request, Response>(
    method: MethodDefinition<Request, Response>,
    handler: (stream: ServerDuplexStream<Request, Response>) => void,
  ): void {
    const guarded = (stream: ServerDuplexStream<Request, Response>): void => {
      this.security
        .checkIdentity(stream.metadata)
        .then(() => handler(stream))
        .catch((error: unknown) =>
          stream.emit('error', this.report(error, method.path, new IncomingCall(stream, this.log))),
        );
    };
    this.server.register(method.path, guarded, method.responseSerialize, method.requestDeserialize, 'bidi');
  }

  /** Serves the calls of `Lines`. */
  addInternalLine<Request, Response>(
    method: MethodDefinition<Request, Response>,
    handler: (request: Request) => Promise<Response>,
  ): void {
    this.addInternalStream(method, (stream) => {
      stream.on('data', (request: Request) =>
        this.answer(method.path, new IncomingCall(stream, this.log), handler(request), (failure, response) =>
          failure ? stream.emit('error', failure) : stream.write(response!),
        ),
      );
    });
  }

  /** Serves the one service that users call, with reflection. Its handlers check the API key. */
  addPublic<Service extends ServiceDefinition>(service: Service, handlers: Handlers<Service>): void {
    this.add(service, handlers, (handler) => handler);
    const { file } = fromBinary(FileDescriptorSetSchema, Buffer.from(PUBLIC_DESCRIPTORS, 'base64'));
    const fileDescriptorProtos = file.map((each) => Buffer.from(toBinary(FileDescriptorProtoSchema, each)));
    // Reflection reads nothing but the descriptors from a package definition.
    new ReflectionService({ all: { fileDescriptorProtos } } as never).addToServer(this.server);
  }

  /**
   * Serves a stream of the public service, taking each message only when the caller has room for it. A drain ends
   * it as UNAVAILABLE, so it must be one that callers can resume.
   */
  addPublicStream<Request, Response>(
    method: MethodDefinition<Request, Response>,
    handler: (request: Request, call: IncomingCall, stop: AbortSignal) => AsyncIterable<Response>,
  ): void {
    const serve = async (call: ServerWritableStream<Request, Response>): Promise<void> => {
      const incoming = new IncomingCall(call, this.log);
      const stop = new AbortController();
      const { signal } = stop;
      call.once('cancelled', () => stop.abort());
      this.streams.add(stop);
      if (this.draining) stop.abort();
      try {
        for await (const message of handler(call.request, incoming, signal)) {
          signal.throwIfAborted();
          if (!call.write(message)) await once(call, 'drain', { signal });
        }
        signal.throwIfAborted();
        call.end();
      } catch (error) {
        call.emit(
          'error',
          signal.aborted
            ? toStatus(unavailable(), incoming.requestId)
            : this.report(error, method.path, incoming),
        );
      } finally {
        this.streams.delete(stop);
      }
    };
    const { path, responseSerialize, requestDeserialize } = method;
    const handle = (call: ServerWritableStream<Request, Response>): void => void serve(call);
    this.server.register(path, handle, responseSerialize, requestDeserialize, 'serverStream');
  }

  async listen(host: string, port: number): Promise<void> {
    const address = joinHostPort(host, port);
    const { own, beside } = this.security.serverCredentials();
    await new Promise<void>((resolve, reject) => {
      this.server.bindAsync(address, own, (error) =>
        error ? reject(new SetupError(`Cannot listen on ${address}: ${error.message}`)) : resolve(),
      );
    });
    if (beside) {
      const listening = http2ServersOf(this.server);
      const tls = this.server.createConnectionInjector(beside);
      for (const http2 of listening) divertTls(http2, (socket) => tls.injectConnection(socket));
    }
    http2ServersOf(this.server).forEach(widenWindows);
    const { serving, calling, reloadMs } = this.security;
    const certificates = serving ?? calling;
    if (certificates) startChore('read certificates', reloadMs, this.log, () => certificates.readAgain());
  }

  /** Takes no new calls, and resolves when the open ones have ended. */
  drain(): Promise<void> {
    for (const name of this.names) this.health.setStatus(name, 'NOT_SERVING');
    this.draining = true;
    for (const stream of this.streams) stream.abort();
    this.server.tryShutdown(() => undefined);
    return this.idle();
  }

  /** tryShutdown alone would also wait for health watchers and frozen peers to hang up. */
  private async idle(): Promise<void> {
    // A last pause lets answers reach the wire, and calls that crossed our goodbye arrive.
    for (let quietTurns = 0; quietTurns < 3; quietTurns = this.openCalls === 0 ? quietTurns + 1 : 0) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }

  private add(service: ServiceDefinition, handlers: object, wrap: (handler: Handler) => Handler): void {
    const methods = new Map<string, UnaryMethod>();
    for (const [name, unwrapped] of Object.entries(handlers as Record<string, Handler>)) {
      const definition = service[name]!;
      const { path, responseSerialize, requestDeserialize } = definition;
      const handler = wrap(unwrapped);
      const handle: UnaryMethod['handle'] = (request, call, respond) =>
        this.answer(path, call, handler(request, call), respond);
      methods.set(path.split('/')[2]!, { definition, handle });
      const alone: handleUnaryCall<unknown, unknown> = (call, respond) =>
        handle(call.request, new IncomingCall(call, this.log), respond);
      this.server.register(path, alone, responseSerialize, requestDeserialize, 'unary');
    }
    const { responseSerialize, requestDeserialize } = DispatchServiceService.bundle;
    const bundled: handleServerStreamingCall<BundleRequest, BundleResponse> = (stream) =>
      serveBundle(stream, methods, this.log);
    const anyPath = Object.values(service)[0]!.path;
    this.server.register(
      bundlePathBeside(anyPath),
      bundled,
      responseSerialize,
      requestDeserialize,
      'serverStream',
    );
    const serviceName = anyPath.split('/')[1]!;
    this.names.push(serviceName);
    this.health.setStatus(serviceName, 'SERVING');
  }

  /** A drain waits for the call until it is answered. */
  private answer<Response>(
    path: string,
    call: IncomingCall,
    work: Promise<Response>,
    respond: (failure: StatusObject | null, response?: Response) => unknown,
  ): void {
    this.openCalls++;
    void work
      .then((response) => respond(null, response))
      // Also for an answer that cannot be written, which must not end the process or its bundle.
      .catch((error: unknown) => respond(this.report(error, path, call)))
      .finally(() => this.openCalls--);
  }

  private report(err: unknown, method: string, call: IncomingCall): StatusObject {
    const fault = asFault(err);
    if (fault.kind === 'internal') call.log.error({ err, method }, 'call failed by a fault of ours');
    // An outage fails every call alike, and one line a second says so well enough.
    if (fault.kind === 'unavailable' && Date.now() - this.lastFailureLoggedAt > 1000) {
      this.lastFailureLoggedAt = Date.now();
      call.log.error({ err, method }, 'call failed');
    }
    return toStatus(fault, call.requestId);
  }
}
