// A job's progress, log and files.
import { LIMITS } from '@karma-rpa/protocol/limits';
import { z } from 'zod';
import type { Calls } from '../call.ts';
import { count, id, onlyTrue, time } from '../fields.ts';
import { jobStatus } from './jobs.ts';

const CONTENT_TYPES = [
  'application/octet-stream',
  'image/png',
  'image/jpeg',
  'image/gif',
  'image/webp',
] as const;
export type ContentType = (typeof CONTENT_TYPES)[number];

export const jobFile = z
  .object({
    fileId: id,
    name: z.string().describe('From the machine. Never use it as a path.'),
    bytes: z.int(),
    contentType: z.enum(CONTENT_TYPES).describe('An image type only if the bytes are of that type.'),
    sha256: z.string(),
    storedAt: time,
  })
  .meta({ id: 'JobFile' });

export const reportCalls = {
  'GET /jobs/{id}/progress': {
    operationId: 'getJobProgress',
    summary: "Get a job's latest progress, and a page of its log",
    needs: 'read',
    query: z.strictObject({
      cursor: count.min(0).default(0),
      limit: count.min(1).max(LIMITS.logPageSize).default(LIMITS.logPageSize),
    }),
    answer: z.object({
      status: jobStatus,
      progress: z
        .object({ percent: z.number().nullable(), message: z.string(), reportedAt: time })
        .nullable()
        .describe('The latest.'),
      lines: z.array(
        z.object({
          number: z.int(),
          text: z.string(),
          droppedBefore: z.int().describe('How many lines are missing just before this one.'),
          receivedAt: time,
        }),
      ),
      cursor: z.int().describe('Pass it to the next call for the lines after these.'),
      hasMore: z.boolean().describe('Whether such lines are there already.'),
    }),
    errors: ['job_not_found'],
  },
  'GET /jobs/{id}/files': {
    operationId: 'listJobFiles',
    summary: 'List the files that a job has returned, by name',
    needs: 'read',
    answer: z.object({
      items: z.array(jobFile),
      refused: z
        .array(z.string())
        .describe("The names of files that found no room in the workspace's quota."),
    }),
    errors: ['job_not_found'],
  },
  'GET /jobs/{id}/files/{fileId}': {
    operationId: 'downloadJobFile',
    summary: 'Download a file that a job has brought or returned',
    needs: 'read',
    query: z.strictObject({
      inline: onlyTrue.optional().describe('Lets a browser show an image. Nothing else is ever inline.'),
    }),
    givesFile: CONTENT_TYPES,
    errors: ['job_not_found', 'file_not_found'],
  },
} satisfies Calls;
