import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseJson } from '@karma-rpa/protocol';
import { z } from 'zod';
import { CommandError } from '../exit.ts';

export const DEFAULT_DIR = '.karma';

// A folder that someone else wrote must not be able to send the user's key off this machine.
const url = z.string().regex(/^http:\/\/127\.0\.0\.1:\d+$/);
const stackFile = z.object({
  url,
  apiKey: z.string(),
  gateways: z.array(z.object({ url })),
  registries: z.array(z.object({ grpc: z.string().regex(/^127\.0\.0\.1:\d+$/) })).default([]),
});

/** What the stack that runs from `dir` has published, if one does. */
export function readStackFile(dir: string): z.output<typeof stackFile> | undefined {
  const file = join(dir, 'stack.json');
  if (!existsSync(file)) return undefined;
  const stack = stackFile.safeParse(parseJson(readFileSync(file, 'utf8'))).data;
  if (!stack) throw new CommandError('invalid_request', `${file} does not describe a local stack.`);
  return stack;
}
