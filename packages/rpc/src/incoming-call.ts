import type { Metadata } from '@grpc/grpc-js';
import { readRequestId, type Logger } from '@karma-rpa/runtime';
import { REQUEST_ID_HEADER } from './wire.ts';

interface CancelEvents {
  once(event: 'cancelled', listener: () => void): unknown;
}

/** What a handler knows of its call. The id and the logger are made on first use, since most calls need neither. */
export class IncomingCall {
  constructor(
    private readonly stream: CancelEvents & { readonly metadata: Metadata; readonly cancelled: boolean },
    private readonly serviceLog: Logger,
    private id?: string,
    /** A bundle's stream outlives its calls, and must not collect their listeners. */
    private readonly events: CancelEvents = stream,
  ) {}

  get metadata(): Metadata {
    return this.stream.metadata;
  }

  get cancelled(): boolean {
    return this.stream.cancelled;
  }

  get requestId(): string {
    return (this.id ||= readRequestId(this.metadata.get(REQUEST_ID_HEADER)[0]));
  }

  /** Its lines carry the request's id. */
  get log(): Logger {
    return this.serviceLog.child({ requestId: this.requestId });
  }

  once(event: 'cancelled', listener: () => void): void {
    this.events.once(event, listener);
  }
}
