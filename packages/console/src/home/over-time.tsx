// The home page's charts.
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { STATUSES } from '../jobs/wording.ts';
import { formatCount, formatDuration } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';
import { Chart, type Series } from './chart.tsx';
import { formatCost, jobsLink, type Step, type View } from './figures.ts';
import { roundUp, roundUpCount, roundUpSeconds } from './scale.ts';

/** Trouble rests on the axis, where small amounts are easiest to compare. */
const OUTCOMES = [
  ['succeeded', 'succeeded', 'good'],
  ['cancelled', 'cancelled', 'plain'],
  ['timed_out', 'timedOut', 'warn'],
  ['failed', 'failed', 'bad'],
] as const;

export function Outcomes({ view }: { view: View }): ReactNode {
  const series = OUTCOMES.map(([status, field, tone]): Series => ({
    label: STATUSES[status].label,
    tone,
    valueOf: (step) => step[field],
    overall: view.figures.totals[field],
    linkOf: (step) => jobsLink(view, { status }, step),
  }));
  return (
    <Section title="Jobs by outcome" hint="By the time at which they ended.">
      <Chart
        label="Jobs by outcome"
        figures={view.figures}
        series={series}
        format={formatCount}
        topOf={roundUpCount}
        overallLabel="In all"
        linkOf={(step) => jobsLink(view, {}, step)}
      />
    </Section>
  );
}

export function QueueCharts({ view: { figures } }: { view: View }): ReactNode {
  if (figures.series.every(({ peakQueued }) => peakQueued === 0)) return null;
  const peakOf = (label: string, valueOf: (step: Step) => number): Series[] => [
    { label, tone: 'busy', valueOf, overall: Math.max(...figures.series.map(valueOf)) },
  ];
  return (
    <div className="pair">
      <Section
        title="Queue depth"
        hint="The most jobs that waited at once."
        actions={<Link to="/queue">Open the queue</Link>}
      >
        <Chart
          label="Queue depth"
          figures={figures}
          series={peakOf('Queued', ({ peakQueued }) => peakQueued)}
          format={formatCount}
          topOf={roundUpCount}
          overallLabel="At most"
        />
      </Section>
      <Section title="Queue age" hint="Of the oldest job that was due to start.">
        <Chart
          label="Queue age"
          figures={figures}
          series={peakOf('Waited', ({ longestWaitSeconds }) => longestWaitSeconds)}
          format={(seconds) => (seconds < 10 ? `${seconds} s` : formatDuration(seconds * 1000))}
          topOf={roundUpSeconds}
          overallLabel="At most"
        />
      </Section>
    </div>
  );
}

export function Cost({ view }: { view: View }): ReactNode {
  const { figures } = view;
  return (
    <Section title="Cost" hint="As the machines report it, with earlier attempts and late results.">
      <Chart
        label="Cost"
        figures={figures}
        series={[
          {
            label: 'Spent',
            tone: 'busy',
            valueOf: ({ cost }) => cost.total,
            overall: figures.totals.cost.total,
          },
        ]}
        format={formatCost}
        topOf={(highest) => (highest > 0 ? roundUp(highest) : 1)}
        overallLabel="In all"
        linkOf={(step) => jobsLink(view, {}, step)}
      />
    </Section>
  );
}
