// The ways to submit a job.
import { randomUUID } from 'node:crypto';
import { Client, credentials, Metadata } from '@grpc/grpc-js';
import { DispatchServiceService, RunJobRequest, type Job } from '@karma-rpa/rpc/dispatch';
import { Karma } from '@karma-rpa/sdk';
import type { Capability, Submit } from '../work.ts';
import { loadPeer, type PeerSettings } from './peer.ts';

export interface Dispatch {
  address: string;
  apiKey: string;
  /** Jobs go to them in turn. */
  clientIds: string[];
}

export type Way =
  | { via: 'unary'; to: Dispatch; capability?: Capability; keyed?: boolean }
  | { via: 'sdk'; to: Dispatch }
  | { via: 'peer'; to: PeerSettings };

const MAX_WAIT_SECONDS = 180;

export function inTurn(clientIds: string[]): () => string {
  let turn = 0;
  return () => clientIds[turn++ % clientIds.length]!;
}

export function outputOf(job: Job): unknown {
  if (!job.success) throw new Error(`A job did not succeed: ${job.reason}. ${job.error}`);
  return JSON.parse(job.outputJson ?? '');
}

function unary({ address, apiKey, clientIds }: Dispatch, capability: Capability, keyed: boolean): Submit {
  const options = {
    'grpc.enable_channelz': 0,
    'grpc.enable_http_proxy': 0,
    'grpc-node.max_session_memory': 1024,
  };
  const client = new Client(address, credentials.createInsecure(), options);
  const metadata = new Metadata();
  metadata.set('authorization', `Bearer ${apiKey}`);
  const { path, requestSerialize, responseDeserialize } = DispatchServiceService.runJob;
  const nextClient = inTurn(clientIds);
  return (input) =>
    new Promise<Job>((resolve, reject) => {
      const request = RunJobRequest.create({
        clientId: nextClient(),
        capability,
        inputJson: JSON.stringify(input),
        idempotencyKey: keyed ? randomUUID() : '',
        maxWaitSeconds: MAX_WAIT_SECONDS,
      });
      client.makeUnaryRequest(
        path,
        requestSerialize,
        responseDeserialize,
        request,
        metadata,
        (error, answer) => (error ? reject(error) : resolve(answer!.job!)),
      );
    }).then(outputOf);
}

function sdk({ address, apiKey, clientIds }: Dispatch): Submit {
  const karma = new Karma({ address, apiKey });
  const nextClient = inTurn(clientIds);
  return async (input) => {
    const outcome = await karma.run({ clientId: nextClient(), capability: 'noop', input });
    if (!outcome.success) throw new Error(`A job did not succeed: ${JSON.stringify(outcome)}`);
    return outcome.output;
  };
}

export async function openWay(way: Way): Promise<Submit> {
  switch (way.via) {
    case 'unary':
      return unary(way.to, way.capability ?? 'noop', way.keyed ?? false);
    case 'sdk':
      return sdk(way.to);
    case 'peer':
      return (await loadPeer(way.to)).connectCaller(way.to);
  }
}
