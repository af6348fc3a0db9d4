export interface TlsOptions {
  /** PEM. By default, the authorities that Node trusts. */
  ca?: string | Uint8Array;
  /** PEM, for mutual TLS. */
  cert?: string | Uint8Array;
  key?: string | Uint8Array;
  /** The name on the server's certificate, if it is not the one in the address. */
  serverName?: string;
}

export interface KarmaOptions {
  /** Dispatch's `host:port`. Calls spread over every address of a DNS name, or of `ipv4:a:port,b:port`. */
  address: string;
  apiKey: string;
  /** On by default, except for loopback addresses. */
  tls?: boolean | TlsOptions;
  /** How long a call keeps trying through an outage; 30 by default. A wait tries until its own end. */
  outageSeconds?: number;
  /** What a number in an output becomes if JavaScript would round it. By default a bigint, or a LongDecimal. */
  bigIntegers?: 'bigint' | 'string';
}

export interface CallOptions {
  /** Ends the call with a KarmaError. It does not stop a job. */
  signal?: AbortSignal;
}

export interface RunOptions extends CallOptions {
  /** Called as soon as the job has an id. */
  onJob?: (jobId: string) => void;
}

export interface WaitOptions extends CallOptions {
  /** 1 to 600; 60 by default. */
  maxWaitSeconds?: number;
}

export type Target =
  | { clientId: string; pool?: never }
  | {
      /** A label. The job goes to the least busy client that has it. */
      pool: string;
      clientId?: never;
    };

export type QueuedJobs = Target & {
  /** By default, every capability. */
  capability?: string;
};

export type JobRequest = Target & {
  capability: string;
  /** Calls with one key share one job. By default each call makes up its own. */
  idempotencyKey?: string;
  /** 1 to 600, from the offer to a machine. The job then times out. By default 60 for `run`, and none for `dispatch`. */
  maxWaitSeconds?: number;
  /** How long the job may wait for a machine, up to 7 days. By default a job that cannot start now is refused. */
  queueSeconds?: number;
  /** With `queueSeconds`: from -100 to 100, and higher goes first. 0 by default. */
  priority?: number;
} & (
    | {
        /** Any JSON value; `{}` by default. A bigint is written digit for digit. */
        input?: unknown;
        inputJson?: never;
      }
    | {
        /** JSON text, which reaches the machine as it is written. */
        inputJson: string;
        input?: never;
      }
  );
