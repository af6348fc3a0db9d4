import { API_PATH, parseJson, stringifyJson } from '@karma-rpa/protocol';
import { Fault, type Logger } from '@karma-rpa/runtime';
import express, {
  type Express,
  type NextFunction,
  type Request,
  type RequestHandler,
  type Response,
} from 'express';
import helmet from 'helmet';
import { z } from 'zod';
import type { Config } from '../config.ts';
import { bodyReader, hangUpSignal } from './body.ts';
import { Browser } from './browser.ts';
import { identifyCaller, type Sessions } from './caller.ts';
import { checkFields } from './check-fields.ts';
import { consoleFiles } from './console.ts';
import { failure, replyToError } from './errors.ts';
import { describeApi } from './openapi.ts';
import { bodyLimitOf, Download, rawMemberOf, Reply, type Route } from './route.ts';
import { openUpload, sendDownload } from './transfer.ts';

const NOTHING = z.strictObject({});

function send(response: Response, { status, body, headers }: Reply): void {
  response
    .status(status)
    .set({ ...headers, 'cache-control': 'no-store' })
    .type('json')
    .end(stringifyJson(body));
}

function serve(route: Route, sessions: Sessions): RequestHandler {
  const { bytes, reason } = bodyLimitOf(route);
  const readBody = bodyReader(bytes);

  async function answer(request: Request, response: Response): Promise<Reply | Download> {
    const browser = new Browser(request, response);
    const callerFor = route.withoutApiKey ? undefined : identifyCaller(request, browser, sessions);
    const written = route.takesFile ? '' : await readBody(request, response);
    if (written === undefined)
      return failure(413, reason, `The request body is over the limit of ${bytes} bytes.`);
    const text = written || '{}';
    const json = parseJson(text);
    if (json === undefined) throw new Fault('invalid', 'invalid_json', 'The request body is not valid JSON.');

    const query = checkFields(route.query ?? NOTHING, request.query, 'query');
    const body = checkFields(route.body ?? NOTHING, json, 'body');
    const signal = hangUpSignal(response);
    const data = await route.handle({
      params: request.params as Record<string, string>,
      query,
      body,
      rawMember: (name) => rawMemberOf(text, name),
      caller: (await callerFor?.(body)) ?? {},
      browser,
      address: request.ip ?? '',
      signal,
      upload: route.takesFile && openUpload(request, response),
    });
    return data instanceof Reply || data instanceof Download
      ? data
      : new Reply(route.status ?? 200, { success: true, data });
  }

  return async (request, response) => {
    const reply = await answer(request, response);
    return reply instanceof Download ? sendDownload(response, reply) : send(response, reply);
  };
}

export function createApi(
  routes: Route[],
  mcp: RequestHandler,
  sessions: Sessions,
  isReady: () => boolean,
  trustedProxies: Config['trustedProxies'],
  log: Logger,
): Express {
  const app = express().set('trust proxy', trustedProxies).set('etag', false).use(helmet());
  app.get('/healthz', (_request, response) => send(response, new Reply(200, { success: true })));
  app.get('/readyz', (_request, response) => {
    const notReady = failure(503, 'unavailable', 'This gateway is starting or draining.');
    send(response, isReady() ? new Reply(200, { success: true }) : notReady);
  });
  let document: object | undefined;
  app.get('/openapi.json', (_request, response) =>
    send(response, new Reply(200, (document ??= describeApi(routes)))),
  );
  app.all('/mcp', mcp);
  for (const route of routes) app[route.method](API_PATH + route.path, serve(route, sessions));
  app.use(consoleFiles());

  app.use((_request, response) => send(response, failure(404, 'route_not_found', 'There is no such call.')));
  app.use((error: unknown, _request: Request, response: Response, _next: NextFunction) => {
    send(response, replyToError(error, log));
  });
  return app;
}
