const KiB = 1024;
const MiB = 1024 * KiB;

/** Sizes are UTF-8 bytes of JSON text, and lengths are code points. */
export const LIMITS = {
  inputBytes: MiB,
  outputBytes: 4 * MiB,
  nesting: 100,
  schemaBytes: MiB,
  manifestBytes: 8 * MiB,
  fingerprintBytes: 16 * KiB,
  /** Above every limit on content, so that an oversized result fails its job and not its connection. */
  socketMessageBytes: 16 * MiB,
  capabilities: 500,
  nameLength: 200,
  descriptionLength: 2000,
  revisionLength: 200,
  errorLength: 10_000,
  /** How much is kept of an output that cannot be stored. */
  outputBeginningLength: 16_000,
  /** Of a line of a job's log, and of a progress message. */
  logLineLength: 1000,
  /** How much of one job's log may wait to be sent or stored. Beyond it the oldest lines go. */
  logBurstLines: 1000,
  logBurstBytes: 128 * KiB,
  /** A stored log keeps its beginning and its end. */
  logFirstLines: 1000,
  logLastLines: 4000,
  logPageSize: 500,
  fileBytes: 25 * MiB,
  filesPerJob: 20,
  idempotencyKeyLength: 255,
  /** The highest concurrency cap, and so the longest `runningJobIds`. */
  concurrentJobs: 10_000,
  jobsPerHour: 1_000_000_000,
  referenceLength: 200,
  urlLength: 2000,
  maxWaitSeconds: 600,
  /** How far ahead a job's `notBefore` may lie. */
  notBeforeDays: 366,
  queueSeconds: 7 * 24 * 3600,
  /** A job's priority lies this far from 0 at most. */
  priority: 100,
  attempts: 10,
  labelLength: 100,
  /** On one client. */
  labels: 50,
  pauseNoteLength: 500,
  /** How many capabilities a resource or an enrolment key can name. */
  namedCapabilities: 200,
  enrolmentKeyUses: 100_000,
  enrolmentKeySeconds: 366 * 24 * 3600,
  pageSize: 200,
  /** How many clients, and how many capabilities, a key can be narrowed to. */
  scopeEntries: 200,
  /** For one act on many clients. */
  selectedClients: 10_000,
} as const;

export const DEFAULT_MAX_WAIT_SECONDS = 60;
/** For a job with `notBefore`, which must be able to wait for a machine when its time comes. */
export const DEFAULT_DEFERRED_QUEUE_SECONDS = 24 * 3600;
/** For a job that may wait in the queue. Any other has one. */
export const DEFAULT_QUEUED_ATTEMPTS = 3;
/** The longest back-off before an attempt, and how long it may then wait for a machine, whatever the queue's deadline. */
export const RETRY_WAIT_SECONDS = 60;
export const DEFAULT_PAGE_SIZE = 50;
export const HEARTBEAT_INTERVAL_MS = 20_000;

export type JobField = { type: 'integer'; min: number; max: number } | { type: 'text'; maxLength: number };

/** What a caller says about a job and reads back unchanged. Dispatch checks, stores and shows each of these. */
export const JOB_FIELDS = {
  priority: { type: 'integer', min: -LIMITS.priority, max: LIMITS.priority },
  /** 0 stands for the default, which the job then shows. */
  maxAttempts: { type: 'integer', min: 0, max: LIMITS.attempts },
  reference: { type: 'text', maxLength: LIMITS.referenceLength },
  callbackUrl: { type: 'text', maxLength: LIMITS.urlLength },
} as const satisfies Record<string, JobField>;

/** How long a request's job may wait for a machine, from its `notBefore` on. */
export function queueSecondsOf(request: { queueSeconds?: number; notBefore?: unknown }): number {
  return request.queueSeconds || (request.notBefore ? DEFAULT_DEFERRED_QUEUE_SECONDS : 0);
}
