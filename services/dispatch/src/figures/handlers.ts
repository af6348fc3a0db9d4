import type { Handlers } from '@karma-rpa/rpc';
import type { FigureServiceService } from '@karma-rpa/rpc/figures';
import type { Database } from '@karma-rpa/runtime/postgres';
import type { Policy } from '../access/policy.ts';
import { readFigures } from './read-figures.ts';

export function figureHandlers(db: Database, policy: Policy): Handlers<FigureServiceService> {
  return {
    getFigures: async (request, call) => readFigures(db, await policy.authorize(call, 'read'), request),
  };
}
