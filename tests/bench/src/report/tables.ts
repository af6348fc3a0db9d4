// Markdown, padded so that it reads in a terminal too.
import { figure, median, sum } from '../statistics.ts';
import type { Verdict } from '../verdicts.ts';
import { samplesOf, type Results, type Series, type Table } from './results.ts';

function markdown([head, ...rows]: string[][]): string {
  const widths = head!.map((heading, at) =>
    Math.max(3, heading.length, ...rows.map((row) => row[at]!.length)),
  );
  return [head!, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at]!)).join(' | ')} |`)
    .join('\n');
}

function withSpread(samples: number[]): string {
  const spread = `(${figure(Math.min(...samples))}–${figure(Math.max(...samples))})`;
  return samples.length > 1 ? `${figure(median(samples))} ${spread}` : figure(samples[0]!);
}

const totalCpu = ({ rounds }: Series): string =>
  withSpread(rounds.map(({ cpu }) => sum(Object.values(cpu!))));

function cpuByProcess({ rounds }: Series): string {
  return Object.keys(rounds[0]!.cpu!)
    .map((name) => `${name} ${figure(median(rounds.map(({ cpu }) => cpu![name]!)))}`)
    .join(', ');
}

export function printTable({ title, cpuUnit, series }: Table): string {
  const headings = Object.keys(series[0]!.rounds[0]!.figures);
  const columns = new Map<string, (each: Series) => string>([['', ({ name }) => name]]);
  for (const heading of headings) {
    const print = heading === headings[0] ? withSpread : (samples: number[]) => figure(median(samples));
    columns.set(heading, (each) => print(samplesOf(each, heading)));
  }
  if (cpuUnit && !headings.includes(cpuUnit)) columns.set(`CPU, ${cpuUnit}`, totalCpu);
  if (cpuUnit) columns.set('By process', cpuByProcess);
  const rows = series.map((each) => [...columns.values()].map((cell) => cell(each)));
  return `### ${title}\n\n${markdown([[...columns.keys()], ...rows])}\n`;
}

function printVerdicts(verdicts: Verdict[], isReal: boolean): string {
  const rows = verdicts.map(({ measure, result, mustReach, pushToward = '', met }) => {
    const word = met ? 'met' : 'MISSED';
    return [measure, result, mustReach, pushToward, isReal ? word : `(${word}, not real)`];
  });
  return markdown([['Measure', 'Result', 'Must reach', 'Push toward', 'Verdict'], ...rows]);
}

export function printSummary({ command, seconds, setting, sizes, verdicts, caveat }: Results): string {
  const how = `\`${command}\`, ${seconds} s, on ${setting}. Medians of ${sizes.rounds} rounds, with the lowest and highest.`;
  return `### Targets\n\n${how}\n\n${printVerdicts(verdicts, !caveat)}\n`;
}
