import { setTimeout as sleep } from 'node:timers/promises';
import { credentials, Metadata, status } from '@grpc/grpc-js';
import type { ChannelCredentials, MethodDefinition, ServiceError } from '@grpc/grpc-js';
import {
  isServiceError,
  NEVER_SENT,
  REASON_TRAILER,
  REQUEST_ID_HEADER,
  Transport,
} from '@karma-rpa/rpc/transport';
import { KarmaError } from './errors.ts';
import type { KarmaOptions, TlsOptions } from './options.ts';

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

const trailer = ({ metadata }: ServiceError, name: string): string | undefined =>
  metadata.get(name)[0]?.toString();

/** Throws the server's own verdict on a call. Anything else from gRPC, a proxy's word included, is an outage. */
function asOutage(error: unknown): ServiceError {
  if (!isServiceError(error)) throw error;
  // Only dispatch itself names a reason.
  const reason = trailer(error, REASON_TRAILER);
  if (!reason || error.code === status.UNAVAILABLE) return error;
  throw new KarmaError(reason, error.details, { requestId: trailer(error, REQUEST_ID_HEADER) });
}

/** Calls to every replica behind an address, repeated through outages. Each must be safe to repeat. */
export class Channel {
  private readonly transport: Transport;
  private readonly metadata = new Metadata();
  private readonly description: string;
  private readonly outageMs: number;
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
    this.transport = new Transport(target, {
      credentials: credentialsFor(secure),
      serverName: typeof secure === 'object' ? secure.serverName : undefined,
      // A frozen replica closes nothing, so only an unanswered ping ends the calls that wait on it.
      options: { 'grpc.keepalive_time_ms': 2000, 'grpc.keepalive_timeout_ms': 3000 },
      redialsAfterTimeout: true,
    });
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

      try {
        const options = { bundled: true, timeoutMs: Math.min(timeoutMs, leftMs), signal } as const;
        return await this.transport.call(method, request(), this.metadata, options);
      } catch (error) {
        const outage = asOutage(error);
        if (!NEVER_SENT.test(outage.details)) onOutage?.(trailer(outage, REASON_TRAILER) === undefined);
        // The last attempt is cut short by our own limit, which says less than the failure before it.
        if (!failure || outage.code !== status.DEADLINE_EXCEEDED) failure = outage;
      }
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
    method: MethodDefinition<Request, Response>,
    request: () => Request,
    options: Pick<Attempts, 'timeoutMs' | 'signal'>,
  ): AsyncGenerator<Response, void> {
    const { signal } = options;
    let giveUpAt: number | undefined;
    for (let pauseMs = 25; ; pauseMs = Math.min(pauseMs * 2, 1000)) {
      this.throwIfStopped(signal);
      try {
        for await (const message of this.transport.read(method, request(), this.metadata, options)) {
          [giveUpAt, pauseMs] = [undefined, 25];
          this.throwIfStopped(signal);
          yield message;
        }
        return;
      } catch (error) {
        this.throwIfStopped(signal);
        const outage = asOutage(error);
        giveUpAt ??= performance.now() + this.outageMs;
        if (performance.now() >= giveUpAt) throw this.unavailable(outage);
      }
      await sleep(pauseMs * (0.5 + Math.random()), undefined, { signal }).catch(() => undefined);
    }
  }

  close(): void {
    this.closed = true;
    this.transport.cancelAll();
    this.transport.close();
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
    return new KarmaError('unavailable', message, { cause, requestId: trailer(cause, REQUEST_ID_HEADER) });
  }
}
