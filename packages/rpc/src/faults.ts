import { Metadata, status, type ServiceError, type StatusObject } from '@grpc/grpc-js';
import { Fault, internal, unavailable, type FaultKind } from '@karma-rpa/runtime';
import { NEVER_SENT, UNFIT_MESSAGE } from './grpc-internals.ts';
import { REASON_TRAILER, REQUEST_ID_HEADER } from './wire.ts';

/** Between our own services it means a misconfigured replica, never a verdict on the user's secret. */
export const BAD_SERVICE_IDENTITY = 'invalid_service_identity';

const CODES: Record<FaultKind, status> = {
  invalid: status.INVALID_ARGUMENT,
  unauthenticated: status.UNAUTHENTICATED,
  forbidden: status.PERMISSION_DENIED,
  not_found: status.NOT_FOUND,
  conflict: status.FAILED_PRECONDITION,
  unavailable: status.UNAVAILABLE,
  internal: status.INTERNAL,
};

export function toStatus(fault: Fault, requestId: string): StatusObject {
  const metadata = new Metadata();
  metadata.set(REASON_TRAILER, fault.reason);
  metadata.set(REQUEST_ID_HEADER, requestId);
  return { code: CODES[fault.kind], details: fault.message.toWellFormed(), metadata };
}

export function toFault(error: ServiceError): Fault {
  const [reason] = error.metadata.get(REASON_TRAILER);
  if (reason === undefined && UNFIT_MESSAGE.test(error.details)) return internal(error);
  const kind = (Object.keys(CODES) as FaultKind[]).find((each) => CODES[each] === error.code);
  if (!kind || typeof reason !== 'string' || reason === BAD_SERVICE_IDENTITY) return unavailable(error);
  return new Fault(kind, reason, error.details);
}

/** How far a call that failed got. One that is `lost` may have been carried out, or may be yet. */
export function deliveryOf({ cause }: Fault): 'answered' | 'never_sent' | 'lost' {
  if (cause === undefined) return 'answered';
  const { metadata, details = '' } = Object(cause) as Partial<ServiceError>;
  if (metadata?.get(REASON_TRAILER).length) return 'answered';
  return NEVER_SENT.test(details) ? 'never_sent' : 'lost';
}
