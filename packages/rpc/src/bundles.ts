// The caller's side of `Bundle`, which every service of ours serves. The SDK ships this file.
import { Metadata, status, type Client, type MethodDefinition, type ServiceError } from '@grpc/grpc-js';
import { DispatchServiceService, type BundleResponse } from './gen/karma/dispatch/v1/dispatch.ts';

export const MAX_BUNDLED_CALLS = 256;
/** With one more message of the usual size, still under the 4 MiB that proxies allow. */
export const FULL_BUNDLE_BYTES = 1024 * 1024;
export const REASON_TRAILER = 'karma-reason';
/** In a request's metadata, and in the trailers of an error. */
export const REQUEST_ID_HEADER = 'x-request-id';
/** How grpc-js words the failures that come before any byte is sent. Other words only cost certainty. */
export const NEVER_SENT = /^(?:(?:round_robin: )?No connection established|Name resolution failed)/;

export interface UnaryCall<Request, Response> {
  client: Client;
  method: MethodDefinition<Request, Response>;
  request: Request;
  metadata: Metadata;
  requestId?: string;
  timeoutMs: number;
  onEnd: (error: ServiceError | null, response?: Response) => void;
}

export interface Cancellable {
  cancel(): void;
}

type AnyCall = UnaryCall<unknown, unknown>;

export function callAlone<Request, Response>(call: UnaryCall<Request, Response>): Cancellable {
  const { client, method, request, requestId, timeoutMs, onEnd } = call;
  const metadata = requestId ? call.metadata.clone() : call.metadata;
  if (requestId) metadata.set(REQUEST_ID_HEADER, requestId);
  const { path, requestSerialize, responseDeserialize } = method;
  const options = { deadline: Date.now() + Math.ceil(timeoutMs) };
  return client.makeUnaryRequest(
    path,
    requestSerialize,
    responseDeserialize,
    request,
    metadata,
    options,
    onEnd,
  );
}

export function bundlePathBeside(methodPath: string): string {
  return methodPath.replace(/\w+$/, 'Bundle');
}

function failure(code: status, details: string, reason?: string, requestId?: string): ServiceError {
  const metadata = new Metadata();
  if (reason) metadata.set(REASON_TRAILER, reason);
  if (requestId) metadata.set(REQUEST_ID_HEADER, requestId);
  return Object.assign(new Error(details), { code, details, metadata });
}

class Bundle {
  private readonly requests: Buffer[] = [];
  private readonly unanswered = new Map<number, AnyCall>();
  private bytes = 0;
  private sent?: Cancellable;

  constructor(readonly first: AnyCall) {}

  get isFull(): boolean {
    return this.requests.length === MAX_BUNDLED_CALLS || this.bytes >= FULL_BUNDLE_BYTES;
  }

  add(call: AnyCall): Cancellable {
    const request = call.method.requestSerialize(call.request);
    const index = this.requests.push(request) - 1;
    this.bytes += request.length;
    this.unanswered.set(index, call);
    return {
      // Once sent, the call goes on at the server for as long as any other in its bundle does.
      cancel: () => {
        this.end(index, failure(status.CANCELLED, 'Cancelled on client'));
        if (this.unanswered.size === 0) this.sent?.cancel();
      },
    };
  }

  send(): void {
    const indexes = [...this.unanswered.keys()];
    try {
      if (indexes.length > 1) this.sent = this.stream(indexes);
      else if (indexes.length === 1) {
        const [index] = indexes as [number];
        const onEnd: AnyCall['onEnd'] = (error, response) => this.end(index, error, response);
        this.sent = callAlone({ ...this.unanswered.get(index)!, onEnd });
      }
    } catch {
      // The client was closed since these calls were made.
      this.endAll(failure(status.UNAVAILABLE, 'No connection established'));
    }
  }

  private stream(indexes: number[]): Cancellable {
    const { client, method, metadata, timeoutMs } = this.first;
    const { requestSerialize, responseDeserialize } = DispatchServiceService.bundle;
    const request = {
      method: method.path.split('/')[2]!,
      requests: indexes.map((index) => this.requests[index]!),
      requestIds: indexes.map((index) => this.unanswered.get(index)!.requestId ?? ''),
    };
    const options = { deadline: Date.now() + Math.ceil(timeoutMs) };
    const path = bundlePathBeside(method.path);
    const stream = client.makeServerStreamRequest(
      path,
      requestSerialize,
      responseDeserialize,
      request,
      metadata,
      options,
    );
    stream.on('data', ({ answers }: BundleResponse) => {
      for (const { index, response, code, details, reason, requestId } of answers) {
        if (code === 0) this.end(indexes[index]!, null, method.responseDeserialize(response));
        else this.end(indexes[index]!, failure(code, details, reason, requestId));
      }
    });
    stream.on('error', (error: ServiceError) => this.endAll(error));
    stream.on(
      'end',
      () => this.unanswered.size > 0 && this.endAll(failure(status.UNAVAILABLE, 'No answer came')),
    );
    return stream;
  }

  private end(index: number, error: ServiceError | null, response?: unknown): void {
    const call = this.unanswered.get(index);
    this.unanswered.delete(index);
    call?.onEnd(error, response);
  }

  private endAll(error: ServiceError): void {
    for (const index of this.unanswered.keys()) this.end(index, error);
  }
}

/**
 * Gathers the like calls of one event-loop turn into a bundle. grpc-js spends more on a call than we do on a job, and
 * a bundle costs it about as much as one call. All calls must have the same metadata.
 */
export class Bundles {
  private readonly gathering = new Map<string, Bundle>();

  call<Request, Response>(typed: UnaryCall<Request, Response>): Cancellable {
    const call = typed as unknown as AnyCall;
    const key = `${call.method.path} ${call.timeoutMs}`;
    const open = this.gathering.get(key);
    if (open && !open.isFull && open.first.client === call.client) return open.add(call);

    const bundle = new Bundle(call);
    this.gathering.set(key, bundle);
    setImmediate(() => {
      this.gathering.delete(key);
      bundle.send();
    });
    return bundle.add(call);
  }
}
