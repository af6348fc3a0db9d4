import type { Metadata } from '@grpc/grpc-js';
import { readRequestId, type Logger } from '@karma-rpa/runtime';
import { REQUEST_ID_HEADER } from './bundles.ts';

/** The gRPC stream that a call came on, alone or in a bundle. */
export interface CallStream {
  readonly metadata: Metadata;
  readonly cancelled: boolean;
  once(event: 'cancelled', listener: () => void): unknown;
}

/** What a handler knows of its call. The id and the logger are made on first use, since most calls need neither. */
export class IncomingCall implements CallStream {
  private id?: string;

  constructor(
    private readonly stream: CallStream,
    private readonly serviceLog: Logger,
    private readonly idInBundle?: string,
  ) {}

  get metadata(): Metadata {
    return this.stream.metadata;
  }

  get cancelled(): boolean {
    return this.stream.cancelled;
  }

  get requestId(): string {
    return (this.id ??= readRequestId(this.idInBundle || this.metadata.get(REQUEST_ID_HEADER)[0]));
  }

  /** Its lines carry the request's id. */
  get log(): Logger {
    return this.serviceLog.child({ requestId: this.requestId });
  }

  once(event: 'cancelled', listener: () => void): void {
    this.stream.once(event, listener);
  }
}
