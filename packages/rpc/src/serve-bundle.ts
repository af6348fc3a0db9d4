import type { MethodDefinition, ServerWritableStream, StatusObject } from '@grpc/grpc-js';
import { invalidRequest, type Logger } from '@karma-rpa/runtime';
import { FULL_BUNDLE_BYTES, MAX_BUNDLED_CALLS, REASON_TRAILER, REQUEST_ID_HEADER } from './bundles.ts';
import { toStatus } from './faults.ts';
import { BundledAnswer, type BundleRequest, type BundleResponse } from './gen/karma/dispatch/v1/dispatch.ts';
import { IncomingCall } from './incoming-call.ts';

export type Respond = (error: StatusObject | null, response?: unknown) => void;

export interface UnaryMethod {
  definition: MethodDefinition<unknown, unknown>;
  handle(request: unknown, call: IncomingCall, respond: Respond): void;
}

function readRequests({ requests }: BundleRequest, method: UnaryMethod | undefined): unknown[] | undefined {
  if (!method || requests.length === 0 || requests.length > MAX_BUNDLED_CALLS) return undefined;
  try {
    return requests.map((bytes) => method.definition.requestDeserialize(bytes));
  } catch {
    return undefined;
  }
}

/** Runs each call through its method's own handler, and sends the answers of each event-loop turn together. */
export function serveBundle(
  stream: ServerWritableStream<BundleRequest, BundleResponse>,
  methods: Map<string, UnaryMethod>,
  log: Logger,
): void {
  const method = methods.get(stream.request.method);
  const requests = readRequests(stream.request, method);
  if (!method || !requests) {
    const fault = invalidRequest(
      `A bundle needs a unary method's name, and 1 to ${MAX_BUNDLED_CALLS} of its requests.`,
    );
    return void stream.emit('error', toStatus(fault, new IncomingCall(stream, log).requestId));
  }

  let [open, bytes] = [requests.length, 0];
  const ready: BundledAnswer[] = [];
  const flush = (): void => {
    if (ready.length === 0 || stream.cancelled) return;
    stream.write({ answers: ready.splice(0) });
    bytes = 0;
    if (open === 0) stream.end();
  };
  stream.setMaxListeners(0);
  requests.forEach((request, index) =>
    method.handle(
      request,
      new IncomingCall(stream, log, stream.request.requestIds[index]),
      (error, response) => {
        const answer = error
          ? BundledAnswer.create({
              index,
              code: error.code,
              details: error.details,
              reason: String(error.metadata.get(REASON_TRAILER)[0]),
              requestId: String(error.metadata.get(REQUEST_ID_HEADER)[0]),
            })
          : {
              index,
              response: method.definition.responseSerialize(response),
              code: 0,
              reason: '',
              details: '',
              requestId: '',
            };
        open--;
        bytes += answer.response.length;
        if (ready.push(answer) === 1) setImmediate(flush);
        if (bytes >= FULL_BUNDLE_BYTES) flush();
      },
    ),
  );
}
