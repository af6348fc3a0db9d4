// The caller's side of `Bundle`, which every service of ours serves. dispatch.proto describes it.
import type { Readable, Writable } from 'node:stream';
import { Metadata, status, type Client, type MethodDefinition, type ServiceError } from '@grpc/grpc-js';
import {
  BundleRequest,
  DispatchServiceService,
  type BundleResponse,
} from './gen/karma/dispatch/v1/dispatch.ts';
import {
  bundlePathBeside,
  FULL_BUNDLE_BYTES,
  MAX_BUNDLED_CALLS,
  REASON_TRAILER,
  REQUEST_ID_HEADER,
} from './wire.ts';

/** Each new stream goes to the next replica, so this is how long one that drains is still asked. */
const KEEP_STREAM_MS = 250;

export interface SendOptions {
  /** Of the one request that this call serves. The callee logs under it. */
  requestId?: string;
  /** For a call that comes in storms: it may share a bundle with its like, whose metadata must be the same. */
  bundled?: true;
  /**
   * For a bundled read that every job needs. It leaves at once, on a stream that an earlier call has finished with, at a
   * fraction of the cost of a new one. Its timeout counts from the opening of that stream.
   */
  keepStream?: true;
}

export interface UnaryCall {
  client: Client;
  method: MethodDefinition<unknown, unknown>;
  request: unknown;
  metadata: Metadata;
  options: SendOptions & { timeoutMs: number };
  onEnd: (error: ServiceError | null, response?: unknown) => void;
}

export interface Cancellable {
  cancel(): void;
}

export function withRequestId(metadata: Metadata, requestId: string | undefined): Metadata {
  if (!requestId) return metadata;
  const own = metadata.clone();
  own.set(REQUEST_ID_HEADER, requestId);
  return own;
}

function callAlone(
  { client, method, request, metadata, options }: UnaryCall,
  onEnd: UnaryCall['onEnd'],
): Cancellable {
  const { path, requestSerialize: encode, responseDeserialize: decode } = method;
  const headers = withRequestId(metadata, options.requestId);
  const deadline = Date.now() + Math.ceil(options.timeoutMs);
  return client.makeUnaryRequest(path, encode, decode, request, headers, { deadline }, onEnd);
}

function failure(code: status, details: string, reason?: string, requestId?: string): ServiceError {
  const metadata = new Metadata();
  if (reason) metadata.set(REASON_TRAILER, reason);
  if (requestId) metadata.set(REQUEST_ID_HEADER, requestId);
  return Object.assign(new Error(details), { code, details, metadata });
}

/** Like calls, and the stream that carries them. */
class BundleStream {
  /** Each call that has not ended, with its request encoded. */
  private readonly open = new Map<UnaryCall, Buffer>();
  private sent: UnaryCall[] = [];
  /** The index that the server gives to the first of `sent`. */
  private firstIndex = 0;
  private bytes = 0;
  private grpc?: Cancellable;
  private kept?: Writable;

  constructor(
    private readonly first: UnaryCall,
    private readonly takeNoMore: () => void,
  ) {}

  takes({ client, options }: UnaryCall): boolean {
    if (client !== this.first.client) return false;
    // One call to a frozen replica must not hold up the next.
    if (options.keepStream) return this.open.size === 0;
    return this.open.size < MAX_BUNDLED_CALLS && this.bytes < FULL_BUNDLE_BYTES;
  }

  add(call: UnaryCall): Cancellable {
    const request = call.method.requestSerialize(call.request);
    this.bytes += request.length;
    this.open.set(call, request);
    return {
      // Once sent, the call goes on at the server for as long as any other in its bundle does.
      cancel: () => {
        this.end(call, failure(status.CANCELLED, 'Cancelled on client'));
        if (this.open.size > 0) return;
        this.takeNoMore();
        this.grpc?.cancel();
      },
    };
  }

  send(): void {
    if (!this.first.options.keepStream) this.takeNoMore();
    this.firstIndex += this.sent.length;
    this.sent = [...this.open.keys()];
    const [call] = this.sent;
    try {
      if (call?.options.keepStream || this.sent.length > 1) this.write();
      else if (call) this.grpc = callAlone(call, (error, response) => this.end(call, error, response));
    } catch {
      // The client was closed since these calls were made.
      this.close(failure(status.UNAVAILABLE, 'No connection established'));
    }
  }

  private write(): void {
    const { client, method, metadata, options } = this.first;
    const bundle = {
      method: method.path.split('/')[2]!,
      requests: [...this.open.values()],
      requestIds: this.sent.map((call) => call.options.requestId ?? ''),
    };
    if (this.kept) return void this.kept.write(bundle);

    const { requestSerialize: encode, responseDeserialize: decode } = DispatchServiceService.bundle;
    const [path, deadline] = [bundlePathBeside(method.path), Date.now() + Math.ceil(options.timeoutMs)];
    // This sends the only bundle and the stream's end together.
    if (!options.keepStream)
      return void this.listen(
        client.makeServerStreamRequest(path, encode, decode, bundle, metadata, { deadline }),
      );

    const stream = this.listen(client.makeBidiStreamRequest(path, encode, decode, metadata, { deadline }));
    // Version 0.1.0 would wait for the stream's end. A second message makes it refuse at once.
    for (const message of [bundle, BundleRequest.create()]) stream.write(message);
    this.kept = stream;
    setTimeout(() => {
      this.takeNoMore();
      stream.end();
    }, KEEP_STREAM_MS);
  }

  private listen<Stream extends Readable & Cancellable>(stream: Stream): Stream {
    const { method } = this.first;
    this.grpc = stream;
    return stream
      .on('data', ({ answers }: BundleResponse) => {
        for (const { index, response, code, details, reason, requestId } of answers) {
          const call = this.sent[index - this.firstIndex]!;
          if (code === 0) this.end(call, null, method.responseDeserialize(response));
          else this.end(call, failure(code, details, reason, requestId));
        }
      })
      .on('error', (error: ServiceError) => this.close(error))
      .on('end', () => this.close());
  }

  private end(call: UnaryCall, error: ServiceError | null, response?: unknown): void {
    if (this.open.delete(call)) call.onEnd(error, response);
  }

  private close(error?: ServiceError): void {
    this.takeNoMore();
    for (const call of this.open.keys())
      this.end(call, error ?? failure(status.UNAVAILABLE, 'No answer came'));
  }
}

/**
 * Gathers the like calls of one event-loop turn into a bundle. grpc-js spends more on a call than we do on a job, and
 * a bundle costs it about as much as one call.
 */
export class Bundler {
  /** The streams that may take another call, by what their calls have in common. The latest is last. */
  private readonly streams = new Map<string, BundleStream[]>();

  call(call: UnaryCall): Cancellable {
    const { bundled, keepStream, timeoutMs } = call.options;
    if (!bundled) return callAlone(call, call.onEnd);
    const stream = this.streamFor(call, `${call.method.path} ${timeoutMs} ${keepStream}`);
    const added = stream.add(call);
    if (keepStream) stream.send();
    return added;
  }

  private streamFor(call: UnaryCall, kind: string): BundleStream {
    const like = this.streams.get(kind) ?? [];
    const found = like.findLast((stream) => stream.takes(call));
    if (found) return found;

    const stream: BundleStream = new BundleStream(call, () => {
      if (like.includes(stream)) like.splice(like.indexOf(stream), 1);
      if (this.streams.get(kind)?.length === 0) this.streams.delete(kind);
    });
    like.push(stream);
    this.streams.set(kind, like);
    if (!call.options.keepStream) setImmediate(() => stream.send());
    return stream;
  }
}
