import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { lstat, open, readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cleanFileName, LIMITS } from '@karma-rpa/protocol';
import { messageOf, orUndefined } from '../errors.ts';

export interface Attachment {
  name: string;
  path: string;
  bytes: number;
}

/** Problems beyond these are only counted, since a script may unpack an archive into its folder. */
const NAMED_PROBLEMS = 10;

/** The folder of the files that one job returns. It exists only once the job asks for it. */
export class Attachments {
  /** How many connections have tried to send the files since one was last stored. */
  connections = 0;
  private listed?: Promise<Attachment[]>;

  /** Without a `folder`, a temporary one is made. */
  constructor(
    private readonly report: (problem: string) => void,
    private folder?: string,
  ) {}

  /** A job runs even if its files have no place. */
  open(): string | undefined {
    try {
      this.folder ??= mkdtempSync(join(tmpdir(), 'karma-files-'));
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      return this.folder;
    } catch (error) {
      return void this.report(`No file can be returned: ${messageOf(error)}`);
    }
  }

  write(name: string, content: Uint8Array | string): void {
    const folder = this.open();
    if (!folder) return;
    // On Windows a colon would write to a hidden stream of another file.
    const path = join(folder, cleanFileName(String(name)).replace(/[<>:"|?*]/g, '_'));
    try {
      writeFileSync(path, content, { mode: 0o600 });
    } catch (error) {
      this.giveUp(name, messageOf(error));
      remove(path);
    }
  }

  /** Those that the server does not have yet. They are listed once, so call it after the job has ended. */
  waiting(): Promise<Attachment[]> {
    return (this.listed ??= this.list());
  }

  /** The files that can be returned, by name, each synced to the disk. The others are reported. It never rejects. */
  async list(): Promise<Attachment[]> {
    const { folder } = this;
    const names = folder ? await readdir(folder).catch(() => []) : [];
    const files: Attachment[] = [];
    let problems = 0;
    for (const name of names.sort()) {
      try {
        if (files.length === LIMITS.filesPerJob)
          throw new Error(`A job returns ${LIMITS.filesPerJob} files at most.`);
        files.push(await inspect(folder!, name));
      } catch (error) {
        if (++problems <= NAMED_PROBLEMS) this.giveUp(name, messageOf(error));
      }
    }
    if (problems > NAMED_PROBLEMS) this.report(`${problems - NAMED_PROBLEMS} more files were not stored.`);
    return files;
  }

  giveUp(name: string, why: string): void {
    this.report(`The file ${JSON.stringify(name)} was not stored. ${why}`);
  }

  discard(): void {
    if (this.folder) remove(this.folder);
  }
}

async function inspect(folder: string, name: string): Promise<Attachment> {
  const path = join(folder, name);
  const stats = await lstat(path);
  if (!stats.isFile()) throw new Error('It is a folder, a link or a device.');
  if (stats.size > LIMITS.fileBytes)
    throw new Error(`It is ${stats.size} bytes, over the limit of ${LIMITS.fileBytes}.`);
  const handle = await open(path);
  // Windows does not sync what is open for reading.
  await handle.sync().catch(() => undefined);
  await handle.close();
  return { name: cleanFileName(name), path, bytes: stats.size };
}

/** It may fail, where an application that the job left open holds a file. The next start tries again. */
export function remove(path: string): void {
  orUndefined(() => rmSync(path, { recursive: true, force: true }));
}
