import { isIP } from 'node:net';
import { LIMITS } from '@karma-rpa/protocol';
import { readBearer } from '@karma-rpa/rpc';
import { isUnavailable, type Logger } from '@karma-rpa/runtime';
import type { Request, RequestHandler, Response as Reply } from 'express';
import type { Backends } from '../backends.ts';
import { bodyReader, hangUpSignal } from '../requests/body.ts';
import { requestIdOf } from '../requests/request-id.ts';

/** An input that is sent as a string is longer by its escapes. */
const BODY_LIMIT = 2 * LIMITS.inputBytes + 64 * 1024;

/**
 * Only a browser's page sends an Origin. One that agrees with Host proves nothing, since a stranger's name can be
 * pointed at us, unless it is no name that DNS answers for.
 */
function isAllowedOrigin({ headers: { origin, host } }: Request, allowed: string[]): boolean {
  if (origin === undefined || allowed.includes(origin)) return true;
  if (!URL.canParse(origin) || (origin !== `http://${host}` && origin !== `https://${host}`)) return false;
  const { hostname } = new URL(origin);
  return hostname === 'localhost' || isIP(hostname.replace(/^\[|\]$/g, '')) !== 0;
}

/** Each request stands alone, so any gateway can answer it. */
export function mcpEndpoint(backends: Backends, allowedOrigins: string[], log: Logger): RequestHandler {
  const readBody = bodyReader(BODY_LIMIT);
  // The SDK is large, and many gateways never meet an agent.
  const loadServer = (): Promise<typeof import('./server.ts')> => import('./server.ts');

  async function answerTo(request: Request, response: Reply): Promise<Response> {
    const requestId = requestIdOf(response);
    if (!isAllowedOrigin(request, allowedOrigins)) {
      const message =
        'Pages from this Origin may not call this server. Its operator can list it in KARMA_MCP_ORIGINS.';
      return (await loadServer()).refuseRequest(requestId, 403, message);
    }
    const caller = {
      apiKey: readBearer(request.headers.authorization),
      requestId,
      signal: hangUpSignal(response),
    };
    // Shows a wrong key when a host connects. In an outage the tools answer: they check the key themselves.
    await backends.admin.getWorkspace({}, { ...caller, timeoutMs: 2500 }).catch((error: unknown) => {
      if (!isUnavailable(error)) throw error;
    });
    const body = await readBody(request, response);

    const { answerRequest, refuseRequest } = await loadServer();
    return body === undefined
      ? refuseRequest(
          requestId,
          413,
          `The request is too large. An input has ${LIMITS.inputBytes} bytes at most.`,
        )
      : answerRequest(request, { caller, body, log, ...backends });
  }

  return async (request, response) => {
    const answer = await answerTo(request, response);
    const text = await answer.text();
    response.setHeaders(answer.headers).setHeader('cache-control', 'no-store');
    if (answer.status === 405) response.setHeader('allow', 'POST');
    response.status(answer.status).end(text);
  };
}
