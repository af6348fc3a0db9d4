// All that we rely on in grpc-js beyond its API. Its version is pinned, and this file's test tries each of these.
import type { Http2Server } from 'node:http2';
import type { Readable } from 'node:stream';
import type { experimental, Server } from '@grpc/grpc-js';

/** How it words the failures that come before any byte is sent. Other words only cost certainty. */
export const NEVER_SENT = /^(?:(?:round_robin: )?No connection established|Name resolution failed)/;

/** How it words a message of ours that it cannot carry. It also says INTERNAL for a stream that was cut. */
export const UNFIT_MESSAGE =
  /^(?:Request message serialization failure|Response message parsing error|Error (?:de)?serializing|(?:Sent|Received) message larger than max)/;

export function http2ServersOf(server: Server): Http2Server[] {
  return [...(server as unknown as { http2Servers: Map<Http2Server, unknown> }).http2Servers.keys()];
}

/** A paused stream would otherwise take in 16 more messages, of any size. */
export function stopReadingAhead(stream: Readable): void {
  (stream as unknown as { _readableState: { highWaterMark: number } })._readableState.highWaterMark = 0;
}

export type CertificateUpdate = experimental.CaCertificateUpdate & experimental.IdentityCertificateUpdate;

/** It hands these to Node as they are, which takes text too, and its own authorities for a missing one. */
export function certificateUpdate(pems: { ca?: string; cert?: string; key?: string }): CertificateUpdate {
  return { caCertificate: pems.ca, certificate: pems.cert, privateKey: pems.key } as never;
}

/** Reflection reads nothing but the descriptors from a package definition. */
export function packageDefinitionOf(fileDescriptorProtos: Uint8Array[]): never {
  return { all: { fileDescriptorProtos: fileDescriptorProtos.map((each) => Buffer.from(each)) } } as never;
}
