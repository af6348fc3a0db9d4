/** The addresses of an email that need no further attempt. */
export interface Settled {
  sentTo: string[];
  refusedTo: string[];
}

/** A delivery's failure, in words that an admin may see: never a URL's secret parts or a receiver's answer. */
export class DeliveryFailure extends Error {
  constructor(
    message: string,
    readonly advice: { permanent?: boolean; retryAfterMs?: number; settled?: Settled } = {},
  ) {
    super(message);
  }
}

/** Undefined if it was sent. */
export function failureOf(sending: Promise<void>): Promise<DeliveryFailure | undefined> {
  return sending.then(
    () => undefined,
    (error: NodeJS.ErrnoException) =>
      error instanceof DeliveryFailure
        ? error
        : new DeliveryFailure(error.message || (error.code ?? 'It could not be sent.')),
  );
}
