import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { API_PATH, EVENTS, SOCKET_PATH, type EventAck, type OfferAck } from '@karma-rpa/protocol';
import { io, type ManagerOptions, type Socket } from 'socket.io-client';
import { MANIFEST, work, type Capability, type Input } from '../work.ts';

export interface Identity {
  url: string;
  clientId: string;
  /** Bare Socket.IO has none, and takes the id for a token. */
  credential?: string;
}

export interface Host {
  run(capability: Capability, finish: () => void): void;
  onRetry(): void;
  onDrop(): void;
}

const HEALTH = { cpuPercent: 3.5, memPercent: 41.2, diskFreeGB: 212.4, uptimeSeconds: 86_400 };
const RETRY_MS = 1000;
const ATTEMPT_MS = 120_000;
const GIVE_UP_MS = 240_000;

/** The stock Socket.IO client on a WebSocket. It does the same for a gateway and for bare Socket.IO. */
export class Machine {
  private socket?: Socket;

  constructor(
    private readonly identity: Identity,
    private readonly localAddress: string,
    private readonly host: Host,
  ) {}

  /** Resolves once its manifest is acked. */
  async connect(): Promise<void> {
    const giveUpAt = performance.now() + GIVE_UP_MS;
    for (;;) {
      try {
        return await this.open(await this.mintToken());
      } catch (error) {
        if (performance.now() > giveUpAt) throw error;
      }
      this.host.onRetry();
      await sleep(RETRY_MS);
    }
  }

  /** Ends the connection without a goodbye, as a load balancer that restarts would. */
  cut(): void {
    const { socket } = this;
    this.socket = undefined;
    (socket?.io.engine.transport as { ws?: { terminate(): void } } | undefined)?.ws?.terminate();
  }

  beat(): void {
    this.socket?.emit(EVENTS.heartbeat, HEALTH);
  }

  /** On a connection of its own, since machines share none. */
  private async mintToken(): Promise<string> {
    const { url, clientId, credential } = this.identity;
    if (!credential) return clientId;
    const call = request(`${url}${API_PATH}/clients/${clientId}/connect-token`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      agent: false,
      localAddress: this.localAddress,
    });
    call.end(JSON.stringify({ credential }));
    const [response] = (await once(call, 'response')) as [IncomingMessage];
    const { data, error } = (await json(response)) as { data?: { token: string }; error?: string };
    if (!data) throw new Error(error);
    return data.token;
  }

  private open(token: string): Promise<void> {
    const socket = io(this.identity.url, {
      path: SOCKET_PATH,
      transports: ['websocket'],
      forceNew: true,
      reconnection: false,
      timeout: ATTEMPT_MS,
      auth: { token },
      localAddress: this.localAddress,
    } as Partial<ManagerOptions>);

    type Offer = { jobId: string; capabilityName: Capability; input: Input };
    socket.on(EVENTS.dispatch, ({ jobId, capabilityName, input }: Offer, ack: (answer: OfferAck) => void) => {
      ack({ accepted: true });
      this.host.run(capabilityName, () => {
        socket.emit(EVENTS.result, { jobId, success: true, output: work(input) }, () => undefined);
      });
    });

    return new Promise((resolve, reject) => {
      const fail = (why: string): void => {
        reject(new Error(why));
        socket.disconnect();
      };
      socket.on('connect_error', ({ message }) => fail(message));
      socket.on('disconnect', (why) =>
        this.socket === socket ? this.host.onDrop() : reject(new Error(why)),
      );
      socket.on('connect', () => {
        socket.emit(EVENTS.manifest, MANIFEST, (ack: EventAck) => {
          if (!ack.success) return fail(ack.error);
          // A schema that the server cannot use would switch the input check off.
          if (ack.warning) return fail(ack.warning);
          this.socket = socket;
          resolve();
        });
      });
    });
  }
}
