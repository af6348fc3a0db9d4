// What callers and servers agree on beside the messages of the contracts.

export const REASON_TRAILER = 'karma-reason';
/** In a request's metadata, and in the trailers of an error. */
export const REQUEST_ID_HEADER = 'x-request-id';
/** Metadata on a link: the gateway that it is meant for, since addresses get reused. */
export const GATEWAY_ID_HEADER = 'karma-gateway';

/** Above the largest batch of the largest results, and a page of the largest schemas. */
export const MAX_MESSAGE_BYTES = 32 * 1024 * 1024;
export const WINDOW_BYTES = 1024 * 1024;

export const MAX_BUNDLED_CALLS = 256;
/** With one more message of the usual size, still under the 4 MiB that proxies allow. */
export const FULL_BUNDLE_BYTES = 1024 * 1024;

export function bundlePathBeside(methodPath: string): string {
  return methodPath.replace(/\w+$/, 'Bundle');
}
