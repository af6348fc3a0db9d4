// Protobuf would quietly turn a missing text into "undefined" and 0.5 seconds into none, so every value is
// checked before it is encoded.
import { types } from 'node:util';
import { LIMITS, stringifyExactly } from '@karma-rpa/protocol';
import type { ListPoolsRequest } from '@karma-rpa/rpc/dispatch';
import { KarmaError } from './errors.ts';
import type { ListQuery, Target } from './options.ts';

export function requireText(name: string, value: unknown): string {
  if (typeof value === 'string' && value !== '' && value.isWellFormed()) return value;
  throw new KarmaError('invalid_request', `${name} must be well-formed text, and not empty.`);
}

/** '' stands for a value that was left out. */
export function optionalText(name: string, value: unknown): string {
  return value === undefined ? '' : requireText(name, value);
}

/** 0 stands for a value that was left out. */
export function optionalCount(name: string, value: number | undefined, max: number): number {
  return wholeWithin(name, value, 1, max);
}

export function optionalTime(name: string, value: unknown): Date | undefined {
  if (value === undefined || (types.isDate(value) && !Number.isNaN(value.getTime()))) return value;
  throw new KarmaError('invalid_request', `${name} must be a valid Date.`);
}

export function wholeWithin(name: string, value: number | undefined, min: number, max: number): number {
  if (value === undefined || (Number.isInteger(value) && value >= min && value <= max)) return value ?? 0;
  throw new KarmaError('invalid_request', `${name} must be a whole number from ${min} to ${max}.`);
}

export function toTarget({ clientId, pool }: Target): { clientId: string; pool: string } {
  if ((clientId === undefined) === (pool === undefined)) {
    throw new KarmaError('invalid_request', 'Give either clientId or pool.');
  }
  return { clientId: optionalText('clientId', clientId), pool: optionalText('pool', pool) };
}

function inputText(input: unknown, inputJson: unknown): string {
  if (inputJson !== undefined) {
    if (input !== undefined) throw new KarmaError('invalid_request', 'Give input or inputJson, not both.');
    return requireText('inputJson', inputJson);
  }
  try {
    return input === undefined ? '{}' : stringifyExactly(input);
  } catch (cause) {
    throw new KarmaError('invalid_input', `The input is not JSON: ${(cause as Error).message}.`, { cause });
  }
}

export function toInputJson(request: { input?: unknown; inputJson?: string }): string {
  const inputJson = inputText(request.input, request.inputJson);
  const bytes = Buffer.byteLength(inputJson);
  // Past gRPC's own limit the server could not say why it refuses, and that would look like an outage.
  if (bytes > LIMITS.inputBytes) {
    throw new KarmaError(
      'invalid_input',
      `The input is ${bytes} bytes, over the limit of ${LIMITS.inputBytes}.`,
    );
  }
  return inputJson;
}

export function toListRequest({ search, pageSize, pageToken }: ListQuery): ListPoolsRequest {
  return {
    search: search ?? '',
    pageSize: optionalCount('pageSize', pageSize, LIMITS.pageSize),
    pageToken: pageToken ?? '',
  };
}
