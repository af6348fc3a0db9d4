import { cleanFileName, LIMITS } from '@karma-rpa/protocol';
import type { Calls, Peer } from '@karma-rpa/rpc';
import type { DispatchServiceService } from '@karma-rpa/rpc/dispatch';
import type { IntakeServiceService } from '@karma-rpa/rpc/intake';
import type { MachineServiceService } from '@karma-rpa/rpc/registry';
import { retryFor } from '@karma-rpa/runtime';
import { z } from 'zod';
import { CONTENT_TYPES } from '../../files/content-type.ts';
import { openDownload } from '../../files/download.ts';
import { PATIENCE_MS, storeFile } from '../../files/upload.ts';
import * as answers from '../answers.ts';
import { failure } from '../errors.ts';
import { route, text, type Route } from '../route.ts';

const file = z
  .object({
    fileId: answers.id,
    name: z.string().describe('From the machine. Never use it as a path.'),
    bytes: z.int(),
    contentType: z.enum(CONTENT_TYPES).describe('An image type only if the bytes are of that type.'),
    sha256: z.string(),
    storedAt: answers.time,
  })
  .meta({ id: 'JobFile' });

const TOO_LARGE = failure(413, 'too_large', `The file is over the limit of ${LIMITS.fileBytes} bytes.`);

export function fileRoutes(
  dispatch: Calls<DispatchServiceService>,
  dispatchers: Peer,
  intake: Calls<IntakeServiceService>,
  registry: Calls<MachineServiceService>,
): Route[] {
  return [
    route({
      method: 'post',
      path: '/clients/:id/files',
      operationId: 'uploadJobFile',
      summary:
        "Return a file from a job, before its result, with the machine's credential as the bearer token",
      answer: file,
      errors: {
        401: ['invalid_credential'],
        403: ['client_revoked'],
        404: ['job_not_found'],
        409: ['file_exists', 'too_many_files', 'file_quota_exceeded', 'result_already_stored'],
      },
      withoutApiKey: true,
      takesFile: true,
      query: z.strictObject({
        jobId: z.string().min(1).max(200),
        name: text(LIMITS.nameLength).refine(
          (name) => cleanFileName(name) === name,
          'must be the name of a file, without slashes or control characters',
        ),
      }),
      async handle({ params, query, upload }) {
        const { credential, declaredBytes, content } = upload!;
        const { clientId } = await retryFor(PATIENCE_MS, () =>
          registry.checkCredential({ clientId: params.id!, credential }),
        );
        if (declaredBytes > LIMITS.fileBytes) return TOO_LARGE;
        return (await storeFile(intake, { clientId, ...query, declaredBytes }, content)) ?? TOO_LARGE;
      },
    }),
    route({
      method: 'get',
      path: '/jobs/:id/files',
      operationId: 'listJobFiles',
      summary: 'List the files that a job has returned, by name',
      answer: z.object({
        items: z.array(file),
        refused: z
          .array(z.string())
          .describe("The names of files that found no room in the workspace's quota."),
      }),
      errors: { 404: ['job_not_found'] },
      async handle({ params, caller }) {
        const { files, refused } = await dispatch.listJobFiles({ jobId: params.id! }, caller);
        return { items: files, refused };
      },
    }),
    route({
      method: 'get',
      path: '/jobs/:id/files/:fileId',
      operationId: 'downloadJobFile',
      summary: 'Download a file',
      answer: z.never(),
      givesFile: CONTENT_TYPES,
      errors: { 404: ['job_not_found', 'file_not_found'] },
      query: z.strictObject({
        inline: z
          .literal('true')
          .optional()
          .describe('Lets a browser show an image. Nothing else is ever inline.'),
      }),
      handle: ({ params, query, caller, signal }) =>
        openDownload(dispatchers, { jobId: params.id!, fileId: params.fileId! }, query.inline !== undefined, {
          ...caller,
          signal,
        }),
    }),
  ];
}
