import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Credentials } from '@karma-rpa/testkit';
import { build } from 'esbuild';

const PROGRAM = 'desktops.mjs';

export async function buildDesktops(folder: string): Promise<void> {
  await build({
    entryPoints: ['tests/e2e/src/month-end/desktops.js'],
    outfile: join(folder, PROGRAM),
    bundle: true,
    format: 'esm',
    platform: 'node',
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
  });
}

export interface Desktop extends Credentials {
  url: string;
  /** Our client, or else one that follows only the spec. */
  ours: boolean;
}

/** Desktops that share a process, and so lose power together. */
export class Room {
  /** Whether one of them is stuck on an invoice. */
  isHung = false;
  private process?: ChildProcess;

  constructor(
    private readonly folder: string,
    readonly desktops: Desktop[],
  ) {}

  start(): Promise<void> {
    const settings = JSON.stringify({ folder: this.folder, desktops: this.desktops });
    const child = (this.process = fork(join(this.folder, PROGRAM), [settings], { execArgv: [] }));
    return new Promise((resolve, reject) => {
      child.on('message', (message) => (message === 'hung' ? (this.isHung = true) : resolve()));
      child.once('exit', () => reject(new Error('The desktops exited before they were online.')));
    });
  }

  async close(): Promise<void> {
    if (this.process?.kill('SIGKILL')) await once(this.process, 'close');
    this.process = undefined;
    this.isHung = false;
  }
}
