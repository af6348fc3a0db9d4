import { io, type ManagerOptions, type Socket, type SocketOptions } from 'socket.io-client';
import { Api } from './api.ts';
import { eventually } from './eventually.ts';

export interface Credentials {
  clientId: string;
  credential: string;
}

export interface OfferedJob {
  jobId: string;
  capabilityName: string;
  input: unknown;
  ack(answer?: unknown): void;
}

export interface SpecMachineOptions {
  /** By default: `echo`, which returns its input; `hold`, accepted and left for the test to finish; `mute`, never acked. */
  capabilities?: object[];
  onJob?: (job: OfferedJob, machine: SpecMachine) => void;
  fingerprint?: object;
  /** The additions to the protocol that its manifest declares. */
  features?: string[];
  /** For the stock client. Reconnection is off unless set here, and each attempt mints a token. */
  socket?: Partial<ManagerOptions & SocketOptions>;
}

export async function mintToken(
  url: string,
  { clientId, credential }: Credentials,
  fingerprint?: object,
): Promise<string> {
  const body = { credential, machineFingerprint: fingerprint };
  return (await new Api(url).ok<{ token: string }>('POST', `/clients/${clientId}/connect-token`, body)).token;
}

function behaveByName(job: OfferedJob, machine: SpecMachine): void {
  if (job.capabilityName === 'mute') return;
  job.ack({ accepted: true });
  if (job.capabilityName === 'echo')
    machine.socket.emit('rpa:job:result', { jobId: job.jobId, success: true, output: job.input });
}

/** A machine on the stock Socket.IO client that uses none of our additions, unless a test emits them. */
export class SpecMachine {
  readonly socket: Socket;
  readonly clientId: string;
  /** Every offer that it got, in order. */
  readonly offers: OfferedJob[] = [];
  /** Resolves once its first manifest is acked. A refusal rejects with the error, which has `data.reason`. */
  readonly online: Promise<void>;

  constructor(
    url: string,
    readonly credentials: Credentials,
    options: SpecMachineOptions = {},
  ) {
    const { capabilities = ['echo', 'hold', 'mute'].map((name) => ({ name })), onJob = behaveByName } =
      options;
    this.clientId = credentials.clientId;
    this.socket = io(url, {
      path: '/rpa/socket.io/',
      forceNew: true,
      reconnection: false,
      auth: (send) => {
        const mint = (): Promise<string> => mintToken(url, credentials, options.fingerprint);
        (options.socket?.reconnection ? eventually(mint) : mint()).then(
          (token) => send({ token }),
          () => send({}),
        );
      },
      ...options.socket,
    });
    const heartbeats = setInterval(
      () => this.socket.connected && this.socket.emit('rpa:heartbeat', {}),
      20_000,
    );
    heartbeats.unref();

    this.socket.on('rpa:job:dispatch', (payload: OfferedJob, ack: OfferedJob['ack']) => {
      this.offers.push({ ...payload, ack });
      onJob(this.offers.at(-1)!, this);
    });
    this.online = new Promise((resolve, reject) => {
      this.socket.on('connect', () =>
        this.socket.emit('rpa:manifest', { capabilities, features: options.features }, () => resolve()),
      );
      this.socket.on(
        'connect_error',
        (error) => (this.socket.active && this.socket.io.reconnection()) || reject(error),
      );
    });
    this.online.catch(() => undefined);
  }

  /** Waits for the offer with this index. */
  offer(index = 0): Promise<OfferedJob> {
    return eventually(() => {
      if (!this.offers[index]) throw new Error(`The machine got only ${this.offers.length} offers.`);
      return this.offers[index];
    });
  }

  /** Sends a result, a success unless `fields` says otherwise, and returns its ack. */
  finish(jobId: string, fields: object = {}): Promise<unknown> {
    const ack = this.socket.emitWithAck('rpa:job:result', { jobId, success: true, ...fields });
    // Closing the machine rejects an ack that no test awaits, which would end the whole run.
    ack.catch(() => undefined);
    return ack;
  }

  close(): void {
    this.socket.disconnect();
  }
}
