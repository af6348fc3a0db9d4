import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Supervised } from '@karma-rpa/cli/stack';
import { eventually, type TestStack } from '@karma-rpa/testkit';
import { Redis } from 'ioredis';
import { Dice } from '../dice.ts';
import { DRAIN_LIMIT_MS } from '../durations.ts';
import type { Member } from '../machines/fleet.ts';
import { now, type Fault, type Records } from '../records.ts';
import type { Part, PlannedFault } from './plan.ts';

/** To Postgres, SIGINT is a clean shutdown, and SIGQUIT leaves it to recover from its log. */
const SIGNALS = { kill: 'SIGKILL', roll: 'SIGTERM', restart: 'SIGINT', crash: 'SIGQUIT' } as const;
const SHARE_OF_MACHINES_CUT = 0.1;

/** Carries out faults and writes them down, with any exit that it did not ask for. */
export class Injector {
  private readonly processes: Record<Exclude<Part, 'network'>, Supervised[]>;
  private readonly toldToExit = new Set<Supervised>();
  private readonly latest = new Map<Supervised, Promise<void>>();

  constructor(
    private readonly stack: TestStack,
    private readonly members: Member[],
    private readonly records: Records,
    private readonly onStart: (fault: Fault) => void,
  ) {
    const { gateways: gateway, dispatchers: dispatch, registries: registry } = stack;
    this.processes = { gateway, dispatch, registry, postgres: [stack.postgres!], redis: [stack.redis!] };
    for (const process of Object.values(this.processes).flat()) {
      process.on('exit', (how) => this.toldToExit.has(process) || this.note(process, `exited (${how})`));
    }
  }

  /** Resolves when the fault is over. Faults overlap freely, except that those of one process take turns. */
  inject(planned: Omit<PlannedFault, 'atMs'>): Promise<void> {
    const { kind, part, choice, durationMs } = planned;
    if (part === 'network') {
      const count = Math.ceil(this.members.length * SHARE_OF_MACHINES_CUT);
      const victims = new Dice(choice, 'victims').shuffle(this.members).slice(0, count);
      const clientIds = victims.map(({ record }) => record.clientId);
      return this.record({ kind, target: part, clientIds }, () =>
        Promise.all(
          victims.map(async ({ door }) => (kind === 'cut' ? door.cut() : door.blackHole(durationMs))),
        ),
      );
    }
    const process = this.processes[part][choice % this.processes[part].length]!;
    const done = (this.latest.get(process) ?? Promise.resolve()).then(() =>
      this.record({ kind, target: process.program.name, clientIds: [] }, () => {
        if (kind === 'flush') return this.flushRedis();
        if (kind === 'freeze') return this.freeze(process, durationMs);
        return this.restart(process, SIGNALS[kind as keyof typeof SIGNALS], durationMs);
      }),
    );
    this.latest.set(process, done);
    return done;
  }

  private async record(
    what: Omit<Fault, 'startedAt' | 'endedAt'>,
    act: () => Promise<unknown>,
  ): Promise<void> {
    const fault = { ...what, startedAt: now(), endedAt: Infinity };
    this.records.faults.push(fault);
    this.onStart(fault);
    await act();
    fault.endedAt = now();
  }

  private note({ program }: Supervised, what: string): void {
    this.records.mishaps.push({ process: program.name, what, at: now() });
  }

  private async flushRedis(): Promise<void> {
    const redis = new Redis(this.stack.redisUrl);
    await redis.flushall().finally(() => redis.disconnect());
  }

  private async freeze(process: Supervised, durationMs: number): Promise<void> {
    process.signal('SIGSTOP');
    await sleep(durationMs);
    process.signal('SIGCONT');
  }

  private async restart(process: Supervised, signal: NodeJS.Signals, downMs: number): Promise<void> {
    this.toldToExit.add(process);
    const exited = once(process, 'exit') as Promise<[string]>;
    const overdue = setTimeout(() => process.signal('SIGKILL'), DRAIN_LIMIT_MS);
    process.signal(signal);
    const [how] = await exited;
    clearTimeout(overdue);
    this.toldToExit.delete(process);
    if (signal === 'SIGTERM' && how !== 'code 0')
      this.note(process, how === 'SIGKILL' ? 'never finished its drain' : `ended its drain with ${how}`);

    // Calls off the supervisor's own restart.
    await process.stop();
    await sleep(downMs);
    if (process !== this.stack.postgres) return eventually(() => process.start());
    // The supervisor's check allows a login 2 s. While this process is busy it keeps missing that, and the fault
    // would be on record for much longer than it lasted.
    process.start().catch(() => undefined);
    await eventually(() => this.stack.sql('SELECT'), 120_000);
  }
}
