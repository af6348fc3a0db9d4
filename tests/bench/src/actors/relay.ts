// The floor: bare Socket.IO, and a RunJob that passes each job to it. It checks nothing and stores nothing.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import { Server as GrpcServer, ServerCredentials, type handleUnaryCall } from '@grpc/grpc-js';
import { EVENTS, SOCKET_PATH } from '@karma-rpa/protocol';
import * as wire from '@karma-rpa/rpc/dispatch';
import { Server, type Socket } from 'socket.io';
import { serve } from '../processes/actor.ts';

type Ack = (answer: { success: true }) => void;

const sockets = new Map<string, Socket>();
const waiting = new Map<string, (output: unknown) => void>();

function accept(socket: Socket): void {
  sockets.set(socket.handshake.auth.token as string, socket);
  socket.on(EVENTS.manifest, (_manifest, ack: Ack) => ack({ success: true }));
  socket.on(EVENTS.heartbeat, () => undefined);
  socket.on(EVENTS.result, ({ jobId, output }: { jobId: string; output: unknown }, ack: Ack) => {
    waiting.get(jobId)?.(output);
    ack({ success: true });
  });
}

const runJob: handleUnaryCall<wire.RunJobRequest, wire.RunJobResponse> = ({ request }, respond) => {
  const jobId = randomUUID();
  waiting.set(jobId, (output) => {
    waiting.delete(jobId);
    respond(null, { job: wire.Job.create({ jobId, success: true, outputJson: JSON.stringify(output) }) });
  });
  const offer = {
    jobId,
    capabilityName: request.capability,
    input: JSON.parse(request.inputJson) as unknown,
  };
  sockets.get(request.clientId)!.emit(EVENTS.dispatch, offer, () => undefined);
};

const relay = {
  /** Answers with its URL. The backlog and the patience in a storm are a gateway's. */
  async listenForMachines(): Promise<string> {
    const http = createServer();
    const options = { path: SOCKET_PATH, serveClient: false, pingTimeout: 65_000, connectTimeout: 90_000 };
    new Server(http, options).on('connection', accept);
    await once(http.listen({ host: '127.0.0.1', port: 0, backlog: 8192 }), 'listening');
    return `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  },

  /** Answers with its address. */
  async listenForCallers(): Promise<string> {
    const server = new GrpcServer({ 'grpc.enable_channelz': 0 });
    server.addService({ runJob: wire.DispatchServiceService.runJob }, { runJob });
    const bind = promisify(server.bindAsync.bind(server));
    return `127.0.0.1:${await bind('127.0.0.1:0', ServerCredentials.createInsecure())}`;
  },
};

export type RelayApi = typeof relay;
serve(relay);
