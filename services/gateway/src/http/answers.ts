// The shapes of what the REST API answers. They make the OpenAPI document, and tests hold real answers to it.
import { END_REASONS, JOB_STATUSES } from '@karma-rpa/protocol';
import { PERMISSIONS } from '@karma-rpa/rpc';
import { z } from 'zod';

export const id = z.string().meta({ format: 'uuid' });
export const time = z.string().meta({ format: 'date-time' });
const json = (description: string): z.ZodType => z.unknown().describe(description);

export function page(item: z.ZodType): z.ZodType {
  return z.object({
    items: z.array(item),
    nextCursor: z.string().nullable().describe('The `cursor` of the next page. Null on the last.'),
  });
}

export const deleted = z.object({ id });
export const clientStatus = z.enum(['pending', 'active', 'revoked']);
export const approval = z.enum(['approved', 'blocked', 'default']);
const limits = { maxConcurrentJobs: z.int(), maxJobsPerHour: z.int() };

export const failure = z
  .object({
    success: z.literal(false),
    error: z.string().describe('What went wrong, for people.'),
    reason: z.string().describe('What went wrong, for programs.'),
    problems: z
      .array(
        z.object({
          field: z.string().describe('Empty for the body as a whole.'),
          value: z.string().optional().describe('The entry at fault, if the field is a list.'),
          message: z.string().describe('What is wanted of it, like "must not be empty".'),
        }),
      )
      .optional()
      .describe('With a request that does not fit this document: the parts of `error`, for a form.'),
    mayHaveRun: z.boolean().optional().describe('On a dispatch. False guarantees that nothing ran.'),
    blockingJobIds: z.array(id).optional().describe('With a limit: jobs that hold the slots.'),
    retryAfterSeconds: z.int().optional().describe('With an hourly limit: when the next job fits.'),
  })
  .meta({ id: 'Failure' });

const outcome = {
  success: z.boolean(),
  output: json("The machine's output, digit for digit. Null if there is none, and in lists."),
  error: z.string().nullable(),
  reason: z.enum(END_REASONS).nullable(),
  cost: z.object({ total: z.number(), billed: z.number() }).nullable(),
};

export const waitingFor = z
  .object({
    reason: z
      .string()
      .describe('The reason that a job which cannot wait is refused with, `client_resting` or `restored`.'),
    message: z.string().describe('For people. It may quote a machine or an admin, so show it as text.'),
  })
  .meta({ id: 'WaitingFor' });

export const job = z
  .object({
    jobId: id,
    clientId: id.nullable().describe("Null for a pool's job that no machine has been offered."),
    pool: z.string().nullable(),
    capability: z.string(),
    status: z.enum(JOB_STATUSES),
    waitingFor: waitingFor.nullable().describe('What keeps it in the queue.'),
    ...outcome,
    mayHaveRun: z
      .boolean()
      .describe('False guarantees that no machine has started the job, and that none will. Doubt is true.'),
    lateResult: z
      .object({ ...outcome, receivedAt: time })
      .nullable()
      .describe('A result that arrived after the job had ended.'),
    holdsSlot: z.boolean(),
    needsLook: z
      .boolean()
      .describe('It is held after a restore, or no admin has checked its unknown outcome or late result.'),
    priority: z.int(),
    createdAt: time,
    queueDeadline: time.nullable().describe('When it gives up waiting, if it was allowed to wait.'),
    offeredAt: time.nullable(),
    acceptedAt: time.nullable(),
    cancelRequestedAt: time.nullable(),
    endedAt: time.nullable(),
  })
  .meta({ id: 'Job' });

export const client = z
  .object({
    id,
    workspaceId: id,
    name: z.string(),
    status: clientStatus,
    online: z.boolean(),
    unavailable: z
      .string()
      .nullable()
      .describe('Why it takes no work although it is online, in its own words.'),
    lastSeenAt: time.nullable(),
    createdAt: time,
    labels: z.array(z.string()).describe('The pools that it is in.'),
    paused: z.boolean().describe('By itself, or with one of its pools.'),
    pauses: z.array(
      z.object({
        pool: z.string().nullable().describe('Null if the client itself is paused.'),
        pausedAt: time,
        pauseNote: z.string().nullable(),
      }),
    ),
    capabilityCount: z.int(),
    changedCapabilityCount: z.int().describe('How many of its capabilities have a `changedFrom`.'),
    maxConcurrentJobs: z.int().nullable().describe("Null while the workspace's limit applies."),
    maxJobsPerHour: z.int().nullable().describe("Null while the workspace's limit applies."),
    effectiveLimits: z.object(limits),
    slotsInUse: z.int().nullable(),
    recentJobs: z.int().nullable(),
    successRate: z.number().nullable(),
    averageDurationMs: z.number().nullable(),
  })
  .meta({ id: 'Client' });

export const capability = z
  .object({
    name: z.string(),
    description: z.string(),
    inputSchema: json('The JSON Schema that the machine published, or null.'),
    revision: z.string().nullable().describe("The machine's name for what runs behind it."),
    definitionHash: z.string().describe('Names its description, schema and revision together.'),
    schemaProblem: z
      .string()
      .nullable()
      .describe("The schema's flaws. Input that meets one is refused, and the other rules still apply."),
    inputCheck: z.boolean().describe('False if an admin has switched input checking off.'),
    approval,
    anyVersion: z.boolean().describe('Its approval covers every definition.'),
    approved: z.boolean().describe('Whether it may run.'),
    changedFrom: z
      .object({
        description: z.string(),
        inputSchema: json('Its schema, or null.'),
        revision: z.string().nullable(),
      })
      .nullable()
      .describe('The definition that was approved, if the published one differs.'),
  })
  .meta({ id: 'Capability' });

export const clientDetail = client
  .extend({
    address: z.string().nullable(),
    health: json("The machine's latest heartbeat, or null."),
    machineFingerprint: json('What the machine says of itself, or null.'),
    revocation: json('When, why and on what evidence the client was revoked, or null.'),
    capabilities: z.array(capability),
  })
  .meta({ id: 'ClientDetail' });

export const registration = z
  .object({
    id,
    name: z.string(),
    status: clientStatus,
    createdAt: time,
    registrationToken: z.string().describe('Shown only here.'),
    registrationTokenExpiresAt: time,
  })
  .meta({ id: 'Registration' });

export const workspace = z
  .object({
    id,
    name: z.string(),
    defaultApproval: approval.exclude(['default']),
    ...limits,
    createdAt: time,
  })
  .meta({ id: 'Workspace' });

export const apiKey = z
  .object({
    id,
    name: z.string(),
    permission: z.enum(PERMISSIONS),
    hint: z.string().describe("The key's last four characters."),
    clientIds: z.array(id).nullable().describe('The clients that the key is narrowed to. Null for all.'),
    capabilities: z
      .array(z.string())
      .nullable()
      .describe('The capabilities that it is narrowed to. Null for all.'),
    pendingInvitations: z.int().describe('The open invitations that it made. They end with it.'),
    createdAt: time,
  })
  .meta({ id: 'ApiKey' });

export const auditRecord = z
  .object({
    id,
    createdAt: time,
    actor: z.object({ type: z.string(), id: id.nullable(), name: z.string() }),
    action: z.string(),
    subjectId: id,
    subjectName: z.string().nullable().describe('If the subject is a client, a key, a user or a resource.'),
    details: json('Depends on the action.'),
  })
  .meta({ id: 'AuditRecord' });
