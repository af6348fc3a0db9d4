import type { IncomingCall } from './incoming-call.ts';
import type { AttemptOptions } from './transport.ts';

type RequestOf<Method> = Method extends { requestDeserialize: (bytes: Buffer) => infer R } ? R : never;
type ResponseOf<Method> = Method extends { responseDeserialize: (bytes: Buffer) => infer R } ? R : never;
type UnaryNames<Service> = {
  [Name in keyof Service]: Service[Name] extends { requestStream: false; responseStream: false }
    ? Name
    : never;
}[keyof Service];

export type CallOptions = Partial<AttemptOptions> & { apiKey?: string };

/** A service's unary methods, as a caller sees them. */
export type Calls<Service> = {
  [Name in UnaryNames<Service>]: (
    request: RequestOf<Service[Name]>,
    options?: CallOptions,
  ) => Promise<ResponseOf<Service[Name]>>;
};

/** A service's unary methods, as a server implements them. */
export type Handlers<Service> = {
  [Name in UnaryNames<Service>]: (
    request: RequestOf<Service[Name]>,
    call: IncomingCall,
  ) => Promise<ResponseOf<Service[Name]>>;
};
