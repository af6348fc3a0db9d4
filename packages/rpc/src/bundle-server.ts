// The server's side of `Bundle`. dispatch.proto describes it, with these limits.
import { EventEmitter } from 'node:events';
import type { MethodDefinition, ServerDuplexStream, StatusObject } from '@grpc/grpc-js';
import {
  invalidRequest,
  overloaded,
  readRequestId,
  unavailable,
  type Fault,
  type Logger,
} from '@karma-rpa/runtime';
import { toStatus } from './faults.ts';
import { BundledAnswer, type BundleRequest, type BundleResponse } from './gen/karma/dispatch/v1/dispatch.ts';
import { stopReadingAhead } from './grpc-internals.ts';
import { IncomingCall } from './incoming-call.ts';
import { FULL_BUNDLE_BYTES, MAX_BUNDLED_CALLS, REASON_TRAILER } from './wire.ts';

type Respond = (error: StatusObject | null, response?: unknown) => unknown;

export interface UnaryMethod {
  definition: MethodDefinition<unknown, unknown>;
  answer(request: unknown, call: IncomingCall, respond: Respond): Promise<unknown>;
}

/** Calls whose answers have not left yet, and the bytes of their requests or answers. */
interface InFlight {
  calls: number;
  bytes: number;
}

const MIB = 1024 * 1024;
export const STREAM_LIMIT: InFlight = { calls: 1024, bytes: 8 * MIB };
export const CALLER_LIMIT: InFlight = { calls: 65_536, bytes: 128 * MIB };
/** Calls that have started cannot be held back, so beyond this their answers are given up. */
export const MAX_CALLER_BYTES = 2 * CALLER_LIMIT.bytes;

const reaches = (now: InFlight | undefined, limit: InFlight): boolean =>
  now !== undefined && (now.calls >= limit.calls || now.bytes >= limit.bytes);

export interface BundleService {
  /** By path. */
  methods: Map<string, UnaryMethod>;
  /** What each caller has in flight, over all its streams. */
  callers: Map<string, InFlight>;
  isDraining: boolean;
  log: Logger;
}

function decode({ requests }: BundleRequest, method: UnaryMethod | undefined): unknown[] | undefined {
  if (!method || requests.length === 0 || requests.length > MAX_BUNDLED_CALLS) return undefined;
  try {
    return requests.map((bytes) => method.definition.requestDeserialize(bytes));
  } catch {
    return undefined;
  }
}

function failedAnswer(
  index: number,
  { code, details, metadata }: StatusObject,
  requestId: string,
): BundledAnswer {
  return BundledAnswer.create({
    index,
    code,
    details,
    requestId,
    reason: String(metadata.get(REASON_TRAILER)[0]),
  });
}

/** Runs each call through its method's own handler, and sends the answers of each event-loop turn together. */
export class ServedBundles {
  /** A proxy's connection carries many keys, and a key's other workers must not suffer for one that is frozen. */
  private readonly caller: string;
  private readonly inFlight: InFlight = { calls: 0, bytes: 0 };
  /** The part of it that is answered, and waits for the caller to read. */
  private readonly unread: InFlight = { calls: 0, bytes: 0 };
  private readonly running = new Set<EventEmitter>();
  private ready: BundledAnswer[] = [];
  private readyBytes = 0;
  private nextIndex = 0;
  /** How the stream ends, once every call has its answer. */
  private ending?: Fault | 'ok';

  constructor(
    private readonly stream: ServerDuplexStream<BundleRequest, BundleResponse>,
    private readonly service: BundleService,
  ) {
    this.caller = `${stream.getPeer()} ${String(stream.metadata.get('authorization')[0])}`;
  }

  serve(): void {
    stopReadingAhead(this.stream);
    this.stream
      .on('data', (bundle: BundleRequest) => {
        if (bundle.method || bundle.requests.length > 0) this.ending ??= this.start(bundle);
        this.regulate();
      })
      .on('end', () => {
        this.ending ??= 'ok';
        this.regulate();
      })
      .once('cancelled', () => {
        for (const events of this.running) events.emit('cancelled');
        this.count(-this.unread.calls, -this.unread.bytes);
      });
  }

  /** Starts a bundle's calls, or else says why it starts none. */
  private start(bundle: BundleRequest): Fault | undefined {
    const { methods, callers } = this.service;
    // A first bundle may have crossed our goodbye. Later ones would keep a drain from ending.
    if (this.nextIndex > 0 && this.service.isDraining) return unavailable();
    if (reaches(callers.get(this.caller), CALLER_LIMIT)) return overloaded();
    const method = methods.get(this.stream.getPath().replace(/Bundle$/, '') + bundle.method);
    const requests = decode(bundle, method);
    if (!method || !requests)
      return invalidRequest(
        `A bundle needs a unary method's name, and 1 to ${MAX_BUNDLED_CALLS} of its requests.`,
      );

    for (const [place, request] of requests.entries())
      this.run(method, request, bundle.requests[place]!.length, bundle.requestIds[place]);
    return undefined;
  }

  private run(method: UnaryMethod, request: unknown, bytes: number, requestId = ''): void {
    const [index, events] = [this.nextIndex++, new EventEmitter()];
    const call = new IncomingCall(
      this.stream,
      this.service.log,
      requestId && readRequestId(requestId),
      events,
    );
    this.running.add(events);
    this.count(1, bytes);
    void method.answer(request, call, (error, response) => {
      if (this.service.callers.get(this.caller)!.bytes >= MAX_CALLER_BYTES)
        error ??= toStatus(unavailable(), call.requestId);
      const answer = error
        ? failedAnswer(index, error, call.requestId)
        : {
            index,
            response: method.definition.responseSerialize(response),
            code: 0,
            reason: '',
            details: '',
            requestId: '',
          };
      this.running.delete(events);
      if (this.stream.cancelled) return this.count(-1, -bytes);
      this.count(0, answer.response.length - bytes);
      this.queue(answer);
    });
  }

  private queue(answer: BundledAnswer): void {
    this.unread.calls++;
    this.unread.bytes += answer.response.length;
    this.readyBytes += answer.response.length;
    this.ready.push(answer);
    if (this.readyBytes >= FULL_BUNDLE_BYTES || this.running.size === 0) this.flush();
    else if (this.ready.length === 1) setImmediate(() => this.flush());
  }

  private flush(): void {
    const [answers, bytes] = [this.ready, this.readyBytes];
    if (answers.length === 0 || this.stream.cancelled) return;
    [this.ready, this.readyBytes] = [[], 0];
    // Called once HTTP/2's flow control has let the message go.
    this.stream.write({ answers }, () => {
      if (this.stream.cancelled) return;
      this.unread.calls -= answers.length;
      this.unread.bytes -= bytes;
      this.count(-answers.length, -bytes);
      this.regulate();
    });
    this.regulate();
  }

  /** While we do not read, HTTP/2's flow control holds the caller's writes. */
  private regulate(): void {
    const { stream, ending, inFlight } = this;
    if (ending || reaches(inFlight, STREAM_LIMIT)) stream.pause();
    else stream.resume();
    if (!ending || this.running.size + this.ready.length > 0 || stream.writableEnded) return;
    if (ending === 'ok') stream.end();
    else stream.emit('error', toStatus(ending, new IncomingCall(stream, this.service.log).requestId));
  }

  private count(calls: number, bytes: number): void {
    const { callers } = this.service;
    const ofCaller = callers.get(this.caller) ?? { calls: 0, bytes: 0 };
    for (const each of [this.inFlight, ofCaller]) {
      each.calls += calls;
      each.bytes += bytes;
    }
    if (ofCaller.calls > 0) callers.set(this.caller, ofCaller);
    else callers.delete(this.caller);
  }
}
