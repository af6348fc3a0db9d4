import { existsSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { ProbeCommands } from './probe.ts';
import type { Process } from './usage.ts';

export interface Memory {
  resident: number;
  /** The JavaScript heap and its buffers. */
  live: number;
}

/** Looks into the Node processes that were started with `env`. */
export class Probes {
  readonly env: Record<string, string>;

  constructor(private readonly folder: string) {
    this.env = {
      NODE_OPTIONS: `--import=${new URL('probe.mjs', import.meta.url).href}`,
      BENCH_PROBES: folder,
    };
  }

  has({ pid }: Process): boolean {
    return existsSync(join(this.folder, String(pid)));
  }

  ask<Name extends keyof ProbeCommands>({ pid }: Process, name: Name): ReturnType<ProbeCommands[Name]> {
    const socket = connect(join(this.folder, String(pid)));
    socket.write(name);
    return json(socket) as ReturnType<ProbeCommands[Name]>;
  }

  /** In bytes, after a full garbage collection. */
  async memory(process: Process): Promise<Memory> {
    const { rss, heapUsed, external } = await this.ask(process, 'memory');
    return { resident: rss, live: heapUsed + external };
  }
}
