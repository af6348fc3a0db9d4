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

/** A file that a job brings, or an upload that waits for one. */
export type InputFile = Pick<JobFile, 'fileId' | 'bytes' | 'sha256'> & { name: string };

/** 25 MiB at most. The script finds it under its name, which must be one that Windows allows too. */
export type FileToUpload =
  | { name: string; content: Uint8Array | string; path?: never }
  | { path: string; name?: string; content?: never };

export interface WatchOptions extends CallOptions {
  /** The `number` of the last log line that an earlier watch gave. */
  cursor?: number;
}

export type JobEvent =
  | { type: 'status'; job: Job }
  | { type: 'progress'; percent: number | null; message: string; reportedAt: Date }
  | { type: 'log'; number: number; text: string; droppedBefore: number; receivedAt: Date }
  | { type: 'file'; file: JobFile };
