import { REQUEST_ID_HEADER } from '@karma-rpa/rpc';
import { readRequestId } from '@karma-rpa/runtime';
import type { RequestHandler, Response } from 'express';

export const assignRequestId: RequestHandler = (request, response, next) => {
  response.setHeader(REQUEST_ID_HEADER, readRequestId(request.headers[REQUEST_ID_HEADER]));
  next();
};

export function requestIdOf(response: Response): string {
  return response.getHeader(REQUEST_ID_HEADER) as string;
}
