import type { IncomingMessage } from 'node:http';

/** A request's first line and headers as they go on the wire, with the `added` line. */
export function requestHead(request: IncomingMessage, added: string): Buffer {
  const lines = [`${request.method} ${request.url} HTTP/${request.httpVersion}`, added];
  for (let at = 0; at < request.rawHeaders.length; at += 2) {
    lines.push(`${request.rawHeaders[at]}: ${request.rawHeaders[at + 1]}`);
  }
  return Buffer.from(`${lines.join('\r\n')}\r\n\r\n`, 'latin1');
}
