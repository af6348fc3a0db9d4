// A large fleet on one gateway, and the same on bare Socket.IO.
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@karma-rpa/testkit';
import type { FleetApi } from '../actors/fleet.ts';
import type { Identity } from '../actors/machine.ts';
import { startBareServer } from '../contenders/floor.ts';
import { countRows, seedClients, startFleet, startSite, type Site } from '../contenders/karma.ts';
import { settle } from '../contenders/seed-jobs.ts';
import type { Actor } from '../processes/actor.ts';
import type { Memory } from '../processes/probes.ts';
import { openFileLimit, type Process } from '../processes/usage.ts';
import { samplesOf, type Findings, type Round, type Series } from '../report/results.ts';
import { interleave, measure, type Bench, type Contender } from '../rounds.ts';
import { figure, sum } from '../statistics.ts';
import { judgeRatio } from '../verdicts.ts';

/** The machines' own process is not among those that it is charged with. */
interface Side extends Contender {
  server: Process;
  /** The server's, before any machine came. */
  empty: Memory;
  fleet: Actor<FleetApi>;
}

interface Fleets {
  site: Site;
  sides: Side[];
}

const [RESIDENT, CORE] = ['resident KiB per machine', '% of a core'];

export async function startFleets(bench: Bench): Promise<Fleets> {
  const { fleet: size, idleWindowMs } = bench.sizes;
  // In a storm, a machine's next connection may be open before its last one is closed.
  if (openFileLimit() < 2 * size)
    throw new Error(`It needs ${2 * size} open files per process. Raise the hard limit (ulimit -Hn).`);

  async function join(contender: Contender, server: Process, identities: Identity[]): Promise<Side> {
    const empty = await bench.probes.memory(server);
    // Over one ping interval, which spreads the pings as evenly as the heartbeats.
    return { ...contender, server, empty, fleet: await startFleet(bench, identities, idleWindowMs) };
  }

  const site = await startSite(bench);
  const clients = await seedClients(site, 'Idle', size);
  await settle(site);
  const { server, identities } = await startBareServer(bench, size);
  const gateway = site.processes.find(({ name }) => name === 'gateway')!;
  const sides = await Promise.all([
    join({ name: 'Karma RPA', processes: site.processes, isOurs: true }, gateway, clients),
    join({ name: 'Bare Socket.IO', processes: [server], isOurs: false }, server, identities),
  ]);
  await settle(site);
  return { site, sides };
}

/** What went wrong with either fleet, if anything. */
async function faultOf({ sizes }: Bench, { site, sides }: Fleets): Promise<string | undefined> {
  const revoked = await countRows(site, "registry.clients WHERE status <> 'active'");
  const drops = sum(await Promise.all(sides.map(async ({ fleet }) => (await fleet.call('counts')).drops)));
  if (revoked + drops > 0) return `${revoked} revoked, ${drops} dropped`;
  return eventually(async () => {
    const open = await countRows(site, 'registry.connections WHERE closed_at IS NULL');
    if (open !== sizes.fleet) throw new Error(`${open} connections on record`);
    return undefined;
  }).catch((error: Error) => error.message);
}

export async function idle(bench: Bench, fleets: Fleets): Promise<Findings> {
  const { fleet: size, idleWindowMs, rounds } = bench.sizes;
  const { sides } = fleets;

  async function watch(side: Side): Promise<Round> {
    const { cpu } = await measure(bench, 'idle', side, async () => {
      const startedAt = performance.now();
      await sleep(idleWindowMs);
      return { figures: {}, units: (performance.now() - startedAt) / 100 };
    });
    return { figures: { [CORE]: sum(Object.values(cpu!)) }, cpu };
  }

  async function weigh({ server, empty }: Side): Promise<Round> {
    const now = await bench.probes.memory(server);
    const perMachine = (kind: keyof Memory): number => (now[kind] - empty[kind]) / size / 1024;
    return { figures: { [RESIDENT]: perMachine('resident'), 'of it live': perMachine('live') } };
  }

  // Neither side keeps a core busy, so both are watched in the same windows.
  const [cpu, memory] = [0, 1].map(() => sides.map(({ name }): Series => ({ name, rounds: [] }))) as [
    Series[],
    Series[],
  ];
  await Promise.all(sides.map(weigh));
  for (let round = 0; round < rounds; round++) {
    (await Promise.all(sides.map(watch))).forEach((each, index) => cpu[index]!.rounds.push(each));
    (await Promise.all(sides.map(weigh))).forEach((each, index) => memory[index]!.rounds.push(each));
  }
  const fault = await faultOf(bench, fleets);
  return {
    tables: [
      { id: 'idle-memory', title: `Memory of ${figure(size)} idle machines`, series: memory },
      { id: 'idle-cpu', title: `CPU for ${figure(size)} idle machines`, cpuUnit: CORE, series: cpu },
    ],
    verdicts: [
      judgeRatio('idle-memory', samplesOf(memory[0], RESIDENT), samplesOf(memory[1], RESIDENT), fault),
      judgeRatio('idle-cpu', samplesOf(cpu[0], CORE), samplesOf(cpu[1], CORE), fault),
    ],
  };
}

export async function reconnect(bench: Bench, fleets: Fleets): Promise<Findings> {
  const size = bench.sizes.fleet;
  let fault: string | undefined;
  const series = await interleave(bench, fleets.sides, async (side) => {
    const before = await side.fleet.call('counts');
    const round = await measure(
      bench,
      'reconnect',
      { ...side, processes: [...side.processes, side.fleet] },
      async () => {
        const startedAt = performance.now();
        await side.fleet.call('reconnect');
        const seconds = (performance.now() - startedAt) / 1000;
        const { retries } = await side.fleet.call('counts');
        return { figures: { seconds, 'attempts that failed': retries - before.retries }, units: size };
      },
    );
    // This also waits until the old connections are written off, which would slow the other side's round.
    fault ??= await faultOf(bench, fleets);
    return round;
  });
  const title = `${figure(size)} machines reconnect at once`;
  return {
    tables: [{ id: 'reconnect', title, cpuUnit: 'ms per machine', series }],
    verdicts: [
      judgeRatio('reconnect', samplesOf(series[0], 'seconds'), samplesOf(series[1], 'seconds'), fault),
    ],
  };
}
