import { mkdirSync, writeFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { basename, join } from 'node:path';
import { figure, sum } from '../statistics.ts';
import type { Probes } from './probes.ts';
import type { Process } from './usage.ts';

const SUMMARY_LINES = 40;

/** Writes a V8 CPU profile for each round and process, and beside them a text of where the time went. */
export class Profiles {
  private readonly totals = new Map<string, { rounds: number; selfMs: Map<string, number> }>();

  constructor(
    private readonly folder: string,
    private readonly probes: Probes,
  ) {
    mkdirSync(folder, { recursive: true });
  }

  async during<Result>(label: string, all: Process[], round: () => Promise<Result>): Promise<Result> {
    const processes = all.filter((each) => this.probes.has(each));
    await Promise.all(processes.map((each) => this.probes.ask(each, 'startProfile')));
    const result = await round();
    const profiles = await Promise.all(processes.map((each) => this.probes.ask(each, 'stopProfile')));
    processes.forEach(({ name }, index) => {
      this.save(`${label} ${name}`.toLowerCase().replace(/\W+/g, '-'), profiles[index]!);
    });
    return result;
  }

  private save(name: string, profile: Profiler.Profile): void {
    const total = this.totals.get(name) ?? { rounds: 0, selfMs: new Map<string, number>() };
    this.totals.set(name, total);
    writeFileSync(join(this.folder, `${name}-${++total.rounds}.cpuprofile`), JSON.stringify(profile));

    const frames = new Map(profile.nodes.map(({ id, callFrame }) => [id, callFrame]));
    profile.samples!.forEach((id, index) => {
      const { functionName, url, lineNumber } = frames.get(id)!;
      // The native `dispatch` is the inspector at work, starting this very profile.
      if (functionName === '(idle)' || (functionName === 'dispatch' && !url)) return;
      const place = `${functionName || '(anonymous)'} ${url && `${basename(url)}:${lineNumber + 1}`}`;
      total.selfMs.set(place, (total.selfMs.get(place) ?? 0) + profile.timeDeltas![index]! / 1000);
    });
    const busyMs = sum([...total.selfMs.values()]);
    const lines = [...total.selfMs]
      .sort(([, a], [, b]) => b - a)
      .slice(0, SUMMARY_LINES)
      .map(([place, ms]) => `${((100 * ms) / busyMs).toFixed(1).padStart(5)}%  ${place}\n`);
    writeFileSync(
      join(this.folder, `${name}.txt`),
      `Self time, of ${figure(busyMs)} ms not idle\n${lines.join('')}`,
    );
  }
}
