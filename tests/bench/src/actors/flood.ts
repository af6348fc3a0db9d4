// RunJob at a fixed rate, whatever comes back. It speaks gRPC on bare HTTP/2, because a grpc-js caller
// spends more on a call than the server does, and so cannot overload it from the same machine.
import { connect, type ClientHttp2Session, type IncomingHttpHeaders } from 'node:http2';
import { setTimeout as sleep } from 'node:timers/promises';
import { DispatchServiceService, RunJobRequest, type Job } from '@karma-rpa/rpc/dispatch';
import { checkOutput, inputOf, type Capability } from '../work.ts';
import { inTurn, outputOf, type Dispatch } from './ways.ts';

export interface Flood {
  to: Dispatch;
  capability: Capability;
  perSecond: number;
  ms: number;
}

/** How long each call took, by its outcome: `succeeded`, `refused: <reason>` or `failed: <why>`. */
export type FloodAnswers = Record<string, number[]>;

const { path, requestSerialize, responseDeserialize } = DispatchServiceService.runJob;
const PREFIX_BYTES = 5;
const CALL_TIMEOUT_MS = 90_000;

/** Resolves with the job, or with the reason of a gRPC error. */
function runJob(session: ClientHttp2Session, apiKey: string, request: RunJobRequest): Promise<Job | string> {
  const message = requestSerialize(request);
  const frame = Buffer.concat([Buffer.alloc(PREFIX_BYTES), message]);
  frame.writeUInt32BE(message.length, 1);
  return new Promise((resolve) => {
    const stream = session.request({
      ...{ ':method': 'POST', ':path': path, 'content-type': 'application/grpc', te: 'trailers' },
      ...{ authorization: `Bearer ${apiKey}`, 'grpc-timeout': `${CALL_TIMEOUT_MS}m` },
    });
    const chunks: Buffer[] = [];
    const onHeaders = ({ 'grpc-status': status, 'karma-reason': reason }: IncomingHttpHeaders): void => {
      if (status === '0') resolve(responseDeserialize(Buffer.concat(chunks).subarray(PREFIX_BYTES)).job!);
      else if (status) resolve(String(reason ?? `gRPC status ${String(status)}`));
    };
    let last: IncomingHttpHeaders = {};
    stream.on('data', (chunk: Buffer) => chunks.push(chunk));
    stream
      .on('response', (headers) => (last = headers))
      .on('trailers', (headers: IncomingHttpHeaders) => (last = headers));
    stream.on('error', ({ message }: Error) => resolve(message));
    stream.on('close', () => {
      onHeaders(last);
      resolve('no answer');
    });
    stream.end(frame);
  });
}

export async function flood({ to, capability, perSecond, ms }: Flood): Promise<FloodAnswers> {
  const session = connect(`http://${to.address}`, {
    maxSessionMemory: 1024,
    peerMaxConcurrentStreams: 2 ** 31,
  });
  session.on('error', () => undefined);
  const nextClient = inTurn(to.clientIds);
  const answers: FloodAnswers = {};

  async function call(serial: number): Promise<void> {
    const input = inputOf(serial);
    const request = RunJobRequest.create({
      clientId: nextClient(),
      capability,
      inputJson: JSON.stringify(input),
    });
    const sentAt = performance.now();
    const answer = await runJob(session, to.apiKey, request);
    let outcome = 'succeeded';
    if (typeof answer === 'string') outcome = `${answer === 'overloaded' ? 'refused' : 'failed'}: ${answer}`;
    else if (!answer.success) outcome = `${answer.jobId ? 'failed' : 'refused'}: ${answer.reason}`;
    else checkOutput(input, outputOf(answer));
    (answers[outcome] ??= []).push(performance.now() - sentAt);
  }

  const calls: Promise<void>[] = [];
  const startedAt = performance.now();
  for (let elapsedMs = 0; elapsedMs < ms; elapsedMs = performance.now() - startedAt) {
    while (calls.length < (elapsedMs * perSecond) / 1000) calls.push(call(calls.length));
    await sleep(2);
  }
  await Promise.all(calls);
  session.close();
  return answers;
}
