import type { CallOptions } from './options.ts';
import type { Job } from './outcomes.ts';

export interface JobFile {
  fileId: string;
  /** From the machine. Never use it as a path. */
  name: string;
  bytes: number;
  /** An image's type if the bytes are PNG, JPEG, GIF or WebP, and otherwise `application/octet-stream`. */
  contentType: string;
  sha256: string;
  storedAt: Date;
}

export interface WatchOptions extends CallOptions {
  /** The `number` of the last log line that an earlier watch gave. */
  cursor?: number;
}

export type JobEvent =
  | { type: 'status'; job: Job }
  | { type: 'progress'; percent: number | null; message: string; reportedAt: Date }
  | { type: 'log'; number: number; text: string; droppedBefore: number; receivedAt: Date }
  | { type: 'file'; file: JobFile };
