import { Agent } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Replica } from '@karma-rpa/cli/stack';

export interface Backend {
  name: string;
  host: string;
  port: number;
  ready: boolean;
}

const CHECK_INTERVAL_MS = 500;

/** Plain round robin over the gateways that say they are ready. It knows nothing of sessions. */
export class Balancer {
  readonly agent = new Agent({ keepAlive: true });
  readonly backends: Backend[];
  private turn = 0;
  private closed = false;

  constructor(gateways: Replica[]) {
    this.backends = gateways.map(({ program, url }) => {
      const { hostname, port } = new URL(url);
      const backend = { name: program.name, host: hostname, port: Number(port), ready: true };
      void this.watch(backend, () => program.isReady());
      return backend;
    });
  }

  /** With none ready it tries them all, as most balancers do. */
  next(): Backend {
    const ready = this.backends.filter((backend) => backend.ready);
    const choices = ready.length > 0 ? ready : this.backends;
    return choices[this.turn++ % choices.length]!;
  }

  /** Only a request that provably never arrived is sent again. */
  mayTryAnother(backend: Backend, error: NodeJS.ErrnoException, tries: number): boolean {
    if (error.code !== 'ECONNREFUSED') return false;
    backend.ready = false;
    return tries < this.backends.length;
  }

  close(): void {
    this.closed = true;
    this.agent.destroy();
  }

  private async watch(backend: Backend, isReady: () => Promise<boolean>): Promise<void> {
    while (!this.closed) {
      backend.ready = await isReady().catch(() => false);
      await sleep(CHECK_INTERVAL_MS);
    }
  }
}
