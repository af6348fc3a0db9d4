import { once } from 'node:events';
import type { Http2Server } from 'node:http2';
import { isIPv6 } from 'node:net';
import { Server, type handleUnaryCall, type MethodDefinition, type ServerDuplexStream } from '@grpc/grpc-js';
import type { ServerWritableStream, ServiceDefinition, StatusObject } from '@grpc/grpc-js';
import { asFault, mayLogFailure, SetupError, startChore, unavailable, type Logger } from '@karma-rpa/runtime';
import { HealthImplementation } from 'grpc-health-check';
import { ServedBundles, type BundleService, type UnaryMethod } from './bundle-server.ts';
import { divertTls } from './divert-tls.ts';
import { toStatus } from './faults.ts';
import {
  DispatchServiceService,
  type BundleRequest,
  type BundleResponse,
} from './gen/karma/dispatch/v1/dispatch.ts';
import { http2ServersOf } from './grpc-internals.ts';
import { IncomingCall } from './incoming-call.ts';
import type { Security } from './security.ts';
import type { Handlers } from './types.ts';
import { bundlePathBeside, MAX_MESSAGE_BYTES, WINDOW_BYTES } from './wire.ts';

export function joinHostPort(host: string, port: number): string {
  return isIPv6(host) ? `[${host}]:${port}` : `${host}:${port}`;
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
  private readonly bundles: BundleService;
  private isPublic = false;
  private openCalls = 0;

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
    this.bundles = { methods: new Map(), callers: new Map(), isDraining: false, log };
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

  /** Version 0.1.0 sends this unary method's requests one after another on a stream of the method's own. */
  acceptRepeatedRequests(method: { path: string }): void {
    const unary = this.bundles.methods.get(method.path)!;
    this.server.unregister(method.path);
    this.addInternalStream(unary.definition, (stream) => {
      let answered: Promise<unknown> = Promise.resolve();
      stream.on('end', () => void answered.then(() => stream.end()));
      stream.on('data', (request) => {
        answered = unary.answer(request, new IncomingCall(stream, this.log), (failure, response) =>
          failure ? stream.emit('error', failure) : stream.write(response),
        );
      });
    });
  }

  /** Serves the one service that users call, with reflection. Its handlers check the API key. */
  addPublic<Service extends ServiceDefinition>(service: Service, handlers: Handlers<Service>): void {
    this.add(service, handlers, (handler) => handler);
    this.isPublic = true;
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
      if (this.bundles.isDraining) stop.abort();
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
    // It is slow to load, and only one service needs it.
    if (this.isPublic) (await import('./reflection.ts')).addReflection(this.server);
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
    const { serving, calling, settings } = this.security;
    const certificates = serving ?? calling;
    if (certificates)
      startChore('read certificates', settings.tlsReloadMs, this.log, () => certificates.readAgain());
  }

  /** Takes no new calls, and resolves when the open ones have ended. */
  drain(): Promise<void> {
    for (const name of this.names) this.health.setStatus(name, 'NOT_SERVING');
    this.bundles.isDraining = true;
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
    for (const [name, handler] of Object.entries(handlers as Record<string, Handler>))
      this.addUnary(service[name]!, wrap(handler));
    const anyPath = Object.values(service)[0]!.path;
    const { responseSerialize: encode, requestDeserialize: decode } = DispatchServiceService.bundle;
    const serve = (stream: ServerDuplexStream<BundleRequest, BundleResponse>): void =>
      new ServedBundles(stream, this.bundles).serve();
    this.server.register(bundlePathBeside(anyPath), serve, encode, decode, 'bidi');
    const serviceName = anyPath.split('/')[1]!;
    this.names.push(serviceName);
    this.health.setStatus(serviceName, 'SERVING');
  }

  private addUnary(definition: UnaryMethod['definition'], handler: Handler): void {
    const { path, responseSerialize, requestDeserialize } = definition;
    const answer: UnaryMethod['answer'] = async (request, call, respond) => {
      // A drain waits for the call until it is answered.
      this.openCalls++;
      try {
        respond(null, await handler(request, call));
      } catch (error) {
        // Also for an answer that cannot be written, which must not end the process or its bundle.
        respond(this.report(error, path, call));
      } finally {
        this.openCalls--;
      }
    };
    this.bundles.methods.set(path, { definition, answer });
    const alone: handleUnaryCall<unknown, unknown> = (call, respond) =>
      void answer(call.request, new IncomingCall(call, this.log), respond);
    this.server.register(path, alone, responseSerialize, requestDeserialize, 'unary');
  }

  private report(err: unknown, method: string, call: IncomingCall): StatusObject {
    const fault = asFault(err);
    if (fault.kind === 'internal') call.log.error({ err, method }, 'call failed by a fault of ours');
    else if (mayLogFailure()) {
      if (fault.kind === 'unavailable') call.log.error({ err, method }, 'call failed');
      else call.log.info({ reason: fault.reason, method }, 'call refused');
    }
    return toStatus(fault, call.requestId);
  }
}
