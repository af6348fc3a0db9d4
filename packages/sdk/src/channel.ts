import { setTimeout as sleep } from 'node:timers/promises';
import { Client, credentials, Metadata, status } from '@grpc/grpc-js';
import type { ChannelCredentials, ChannelOptions, MethodDefinition, ServiceError } from '@grpc/grpc-js';
import { Bundles, NEVER_SENT, REASON_TRAILER } from '@karma-rpa/rpc/bundles';
import { Clients } from '@karma-rpa/rpc/clients';
import { KarmaError } from './errors.ts';
import type { KarmaOptions, TlsOptions } from './options.ts';

const CHANNEL_OPTIONS: ChannelOptions = {
  'grpc.service_config': JSON.stringify({ loadBalancingConfig: [{ round_robin: {} }] }),
  'grpc.service_config_disable_resolution': 1,
  'grpc.dns_min_time_between_resolutions_ms': 1000,
  'grpc.initial_reconnect_backoff_ms': 100,
  'grpc.max_reconnect_backoff_ms': 1000,
  // A frozen replica closes nothing, so only an unanswered ping ends the calls that wait on it.
  'grpc.keepalive_time_ms': 2000,
  'grpc.keepalive_timeout_ms': 3000,
  // Above a page of the largest schemas.
  'grpc.max_receive_message_length': 32 * 1024 * 1024,
  'grpc-node.max_session_memory': 1024,
  'grpc.use_local_subchannel_pool': 1,
  'grpc.enable_http_proxy': 0,
  'grpc.enable_channelz': 0,
};

const SHORTEST_ATTEMPT_MS = 50;
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\]):\d+$/i;
/** What grpc-js would take for a host's name, and look up in vain. */
const NOT_AN_ADDRESS = /^(?:(?:http|grpc)s?:\/\/|round_robin:)/i;
const UNTRUSTED = /self[- ]signed certificate|unable to (?:verify|get)/i;

export interface Attempts {
  /** The longest that one attempt may take. */
  timeoutMs: number;
  /** On the monotonic clock: when to stop trying. By default, the outage limit after the first failure. */
  giveUpAt?: number;
  signal?: AbortSignal;
  /** Called for each failed attempt that may have arrived. One that is `lost` got no answer, so it may yet be carried out. */
  onOutage?: (lost: boolean) => void;
}

function credentialsFor(tls: boolean | TlsOptions): ChannelCredentials {
  if (!tls) return credentials.createInsecure();
  const { ca, key, cert } = tls === true ? ({} as TlsOptions) : tls;
  const pems = [ca, key, cert].map((pem) => (pem ? Buffer.from(pem) : null));
  if (pems.some((pem) => pem && !pem.includes('-----BEGIN ')))
    throw new KarmaError('invalid_request', "tls takes a PEM file's content, and not its path.");
  return credentials.createSsl(...pems);
}

/** Only dispatch itself names a reason. */
function reasonOf({ metadata }: ServiceError): string | undefined {
  return metadata.get(REASON_TRAILER)[0]?.toString();
}

/** The server's own verdict on a call. Anything else, a proxy's included, is an outage. */
function verdictOf(error: ServiceError): KarmaError | undefined {
  const reason = reasonOf(error);
  return reason && error.code !== status.UNAVAILABLE ? new KarmaError(reason, error.details) : undefined;
}

/** Calls to every replica behind an address, repeated through outages. Each must be safe to repeat. */
export class Channel {
  private readonly clients: Clients;
  private readonly bundles = new Bundles();
  private readonly metadata = new Metadata();
  private readonly description: string;
  private readonly outageMs: number;
  private readonly cancels = new Set<() => void>();
  private closed = false;

  constructor({ address, apiKey, tls, outageSeconds = 30 }: KarmaOptions) {
    if (typeof address !== 'string' || address.trim() === '' || NOT_AN_ADDRESS.test(address.trim())) {
      throw new KarmaError(
        'invalid_request',
        "The address must be dispatch's host:port, with no scheme or balancing policy before it.",
      );
    }
    if (typeof apiKey !== 'string' || !/^[\w-]+$/.test(apiKey.trim())) {
      throw new KarmaError('invalid_api_key', 'The API key is missing, or has characters that no key has.');
    }
    if (!(outageSeconds >= 0)) throw new KarmaError('invalid_request', 'outageSeconds must be 0 or more.');
    const target = address.trim();
    const hosts = target.replace(/^(?:ipv[46]:|dns:\/*)/, '').split(',');
    const secure = tls ?? !hosts.every((host) => LOOPBACK.test(host));
    const serverName = typeof secure === 'object' && secure.serverName;
    const options = {
      ...CHANNEL_OPTIONS,
      ...(serverName && { 'grpc.ssl_target_name_override': serverName }),
    };
    const channelCredentials = credentialsFor(secure);

    this.clients = new Clients(() => new Client(target, channelCredentials, options));
    this.metadata.set('authorization', `Bearer ${apiKey.trim()}`);
    this.description = `${target} (TLS is ${secure ? 'on' : 'off'})`;
    this.outageMs = outageSeconds * 1000;
  }

  /** Rejects with a KarmaError. `request` is asked anew for each attempt. */
  async call<Request, Response>(
    method: MethodDefinition<Request, Response>,
    request: () => Request,
    { timeoutMs, giveUpAt, signal, onOutage }: Attempts,
  ): Promise<Response> {
    let failure: ServiceError | undefined;
    for (let pauseMs = 25; ; pauseMs = Math.min(pauseMs * 2, 1000)) {
      this.throwIfStopped(signal);
      const leftMs = (giveUpAt ?? Infinity) - performance.now();
      if (failure && leftMs <= 0) throw this.unavailable(failure);

      const client = this.clients.borrow();
      const answer = await this.attempt(client, method, request(), Math.min(timeoutMs, leftMs), signal);
      this.clients.giveBack(client);
      if ('response' in answer) return answer.response;
      const verdict = verdictOf(answer.error);
      if (verdict) throw verdict;
      if (!NEVER_SENT.test(answer.error.details)) onOutage?.(reasonOf(answer.error) === undefined);

      const timedOut = answer.error.code === status.DEADLINE_EXCEEDED;
      if (timedOut) this.clients.replace(client);
      // The last attempt is cut short by our own limit, which says less than the failure before it.
      if (!failure || !timedOut) failure = answer.error;
      giveUpAt ??= performance.now() + this.outageMs;
      const [waitMs, restMs] = [pauseMs * (0.5 + Math.random()), giveUpAt - performance.now()];
      if (!this.closed)
        await sleep(Math.max(0, Math.min(waitMs, restMs)), undefined, { signal }).catch(() => undefined);
      // An attempt with no time left would only add doubt.
      if (restMs - waitMs < SHORTEST_ATTEMPT_MS) giveUpAt = -Infinity;
    }
  }

  /** A stream, opened again with `request` until it ends well. `timeoutMs` is the longest wait for one message. */
  async *read<Request, Response>(
    { path, requestSerialize, responseDeserialize }: MethodDefinition<Request, Response>,
    request: () => Request,
    { timeoutMs, signal }: Pick<Attempts, 'timeoutMs' | 'signal'>,
  ): AsyncGenerator<Response, void> {
    let giveUpAt: number | undefined;
    for (let pauseMs = 25; ; pauseMs = Math.min(pauseMs * 2, 1000)) {
      this.throwIfStopped(signal);
      const client = this.clients.borrow();
      const call = client.makeServerStreamRequest(
        path,
        requestSerialize,
        responseDeserialize,
        request(),
        this.metadata,
      );
      const cancel = (): void => call.cancel();
      const giveUp = (): void => {
        cancel();
        this.clients.replace(client);
      };
      call.on('error', () => undefined);
      this.cancels.add(cancel);
      signal?.addEventListener('abort', cancel);
      let overdue = setTimeout(giveUp, timeoutMs);
      try {
        for await (const message of call) {
          clearTimeout(overdue);
          [giveUpAt, pauseMs] = [undefined, 25];
          this.throwIfStopped(signal);
          yield message as Response;
          overdue = setTimeout(giveUp, timeoutMs);
        }
        return;
      } catch (error) {
        this.throwIfStopped(signal);
        const failure = error as ServiceError;
        const verdict = verdictOf(failure);
        if (verdict) throw verdict;
        if (performance.now() >= (giveUpAt ??= performance.now() + this.outageMs))
          throw this.unavailable(failure);
      } finally {
        clearTimeout(overdue);
        this.cancels.delete(cancel);
        signal?.removeEventListener('abort', cancel);
        cancel();
        this.clients.giveBack(client);
      }
      await sleep(pauseMs * (0.5 + Math.random()), undefined, { signal }).catch(() => undefined);
    }
  }

  close(): void {
    this.closed = true;
    for (const cancel of this.cancels) cancel();
    this.clients.close();
  }

  private throwIfStopped(signal: AbortSignal | undefined): void {
    if (signal?.aborted) throw new KarmaError('aborted', 'The call was aborted.', { cause: signal.reason });
    if (this.closed) throw new KarmaError('aborted', 'The connection was closed.');
  }

  private unavailable(cause: ServiceError): KarmaError {
    const advice = UNTRUSTED.test(cause.details)
      ? ' To trust its certificate authority, give it as tls.ca, or name its file in NODE_EXTRA_CA_CERTS.'
      : '';
    const message = `Dispatch at ${this.description} is unavailable: ${cause.details}${advice}`;
    return new KarmaError('unavailable', message, { cause });
  }

  private attempt<Request, Response>(
    client: Client,
    method: MethodDefinition<Request, Response>,
    request: Request,
    timeoutMs: number,
    signal: AbortSignal | undefined,
  ): Promise<{ response: Response } | { error: ServiceError }> {
    return new Promise((resolve) => {
      const cancel = (): void => call.cancel();
      const onEnd = (error: ServiceError | null, response?: Response): void => {
        this.cancels.delete(cancel);
        signal?.removeEventListener('abort', cancel);
        resolve(error ? { error } : { response: response! });
      };
      const call = this.bundles.call({ client, method, request, metadata: this.metadata, timeoutMs, onEnd });
      this.cancels.add(cancel);
      signal?.addEventListener('abort', cancel);
    });
  }
}
