// Any number of machines in one process.
import { setTimeout as sleep } from 'node:timers/promises';
import { HEARTBEAT_INTERVAL_MS } from '@karma-rpa/protocol';
import { serve } from '../processes/actor.ts';
import { SLOW_JOB_MS } from '../work.ts';
import { Machine, type Host, type Identity } from './machine.ts';

const machines: Machine[] = [];
const held: (() => void)[] = [];
const counts = { finished: 0, retries: 0, drops: 0 };
let onFinished: (() => void) | undefined;

const host: Host = {
  run(capability, report) {
    const finish = (): void => {
      report();
      counts.finished++;
      onFinished?.();
    };
    if (capability === 'noop') finish();
    else if (capability === 'slow') setTimeout(finish, SLOW_JOB_MS);
    else held.push(finish);
  },
  onRetry: () => void counts.retries++,
  onDrop: () => void counts.drops++,
};

/** One source address would run out of ports after a few storms. All of these are loopback. */
const addressOf = (index: number): string => `127.0.1.${1 + (index % 250)}`;

const fleet = {
  /** Connects them evenly over the given time. Heartbeats are spread evenly too. */
  async connect(identities: Identity[], overMs: number): Promise<void> {
    await Promise.all(
      identities.map(async (identity, index) => {
        const machine = new Machine(identity, addressOf(index), host);
        machines.push(machine);
        const place = index / identities.length;
        setTimeout(
          () => setInterval(() => machine.beat(), HEARTBEAT_INTERVAL_MS),
          place * HEARTBEAT_INTERVAL_MS,
        );
        await sleep(place * overMs);
        await machine.connect();
      }),
    );
  },

  /** Cuts every connection at once, and resolves when the last machine is back. */
  async reconnect(): Promise<void> {
    for (const machine of machines) machine.cut();
    await Promise.all(machines.map((machine) => machine.connect()));
  },

  /** A drop is a connection that ended without our doing. */
  counts: () => ({ ...counts, held: held.length }),

  /** Jobs per second over that many jobs. The clock starts when the next one ends. */
  pace: (jobs: number) =>
    new Promise<number>((resolve) => {
      const first = counts.finished + 1;
      let startedAt = 0;
      onFinished = () => {
        if (counts.finished === first) startedAt = performance.now();
        if (counts.finished === first + jobs) resolve((1000 * jobs) / (performance.now() - startedAt));
      };
    }),

  release(): void {
    for (const finish of held.splice(0)) finish();
  },
};

export type FleetApi = typeof fleet;
serve(fleet);
