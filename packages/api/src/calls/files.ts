// The files that a job brings.
import { findNameFlaw } from '@karma-rpa/protocol/file-name';
import { z } from 'zod';
import type { Calls } from '../call.ts';
import { id } from '../fields.ts';

export const inputFile = z
  .object({ fileId: id, name: z.string(), bytes: z.int(), sha256: z.string() })
  .meta({ id: 'InputFile' });

export const fileCalls = {
  'POST /files': {
    operationId: 'uploadFile',
    summary:
      'Upload a file for jobs to name in `fileIds`. It expires unless one does, by default within an hour',
    needs: 'write',
    query: z.strictObject({
      name: z
        .string()
        .superRefine((name, context) => {
          const flaw = findNameFlaw(name);
          if (flaw) context.addIssue(flaw);
        })
        .describe('What the script finds it as. It must be a name that Windows allows too.'),
      sha256: z
        .string()
        .regex(/^[\da-f]{64}$/, 'must be 64 hexadecimal digits, in lower case')
        .optional()
        .describe('Other bytes are then refused, and a repeat answers with the same file.'),
    }),
    takesFile: true,
    status: 201,
    answer: inputFile,
    errors: ['file_quota_exceeded'],
  },
} satisfies Calls;
