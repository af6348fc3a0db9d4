// What a run finds. `--json` writes exactly this.
import type { Sizes } from '../sizes.ts';
import type { Verdict } from '../verdicts.ts';

export interface Round {
  /** By column heading. */
  figures: Record<string, number>;
  /** By process, in the table's `cpuUnit`. */
  cpu?: Record<string, number>;
}

export interface Series {
  name: string;
  rounds: Round[];
}

export interface Table {
  id: string;
  title: string;
  cpuUnit?: string;
  /** The first figure is the one that is judged and drawn. */
  series: Series[];
}

export interface Findings {
  tables: Table[];
  verdicts: Verdict[];
}

export interface Results extends Findings {
  command: string;
  startedAt: string;
  seconds: number;
  /** Hardware and versions. */
  setting: string;
  sizes: Sizes;
  /** Why these are not the real figures. */
  caveat?: string;
}

export function samplesOf(series: Series | undefined, heading: string): number[] {
  return series?.rounds.map(({ figures }) => figures[heading]!) ?? [];
}
