import { useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { serverNow } from '../api/client.ts';
import { Disclosure } from '../ui/disclosure.tsx';
import { Status, type Tone } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import type { Figures, Step } from './figures.ts';
import { describeTime, tickLabels } from './time-labels.ts';

export interface Series {
  label: string;
  tone: Tone;
  valueOf: (step: Step) => number;
  /** Over the whole period. */
  overall: number;
  /** To the jobs behind a step's value, or behind the overall one. */
  linkOf?: (step?: Step) => string;
}

interface ChartProps {
  label: string;
  figures: Figures;
  /** From the top of a bar down. */
  series: Series[];
  format: (value: number) => string;
  /** Gives the top of the axis for the highest bar. */
  topOf: (highest: number) => number;
  /** What the overall values are. */
  overallLabel: string;
  linkOf?: (step: Step) => string;
}

const MOVES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};

/**
 * Stacked bars over time. The caption gives the values of the bar that is pointed at, touched or reached with the arrow
 * keys. To a screen reader the bars are one slider, and a table has them all.
 */
export function Chart({
  label,
  figures,
  series,
  format,
  topOf,
  overallLabel,
  linkOf,
}: ChartProps): ReactNode {
  const [, navigate] = useLocation();
  // By its time, since a poll may shift the steps.
  const [chosenAt, setChosenAt] = useState<string>();
  const steps = figures.series;
  const chosen = steps.find(({ since }) => since === chosenAt);
  const latest = steps.findLast(({ since }) => Date.parse(since) <= serverNow()) ?? steps[0]!;
  const current = chosen ?? latest;
  const stepAt = (index: number): Step => steps[Math.min(steps.length - 1, Math.max(0, index))]!;
  const heightOf = (step: Step): number =>
    series.reduce((sum, { valueOf }) => sum + Math.max(0, valueOf(step)), 0);
  const top = topOf(Math.max(...steps.map(heightOf)));
  const ticks = tickLabels(figures);

  function stepUnder({ currentTarget, clientX }: PointerEvent): Step {
    const { left, width } = currentTarget.getBoundingClientRect();
    return stepAt(Math.floor(((clientX - left) / width) * steps.length));
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && linkOf) navigate(linkOf(current));
    if (event.key === 'Escape') setChosenAt(undefined);
    if (!(event.key in MOVES) || event.altKey || event.metaKey) return;
    event.preventDefault();
    setChosenAt(stepAt(steps.indexOf(current) + MOVES[event.key]!).since);
  }
  // A finger is too wide to aim with, so it only chooses, and the caption has the links.
  function onPointerUp(event: PointerEvent): void {
    if (event.pointerType === 'mouse' && event.button === 0 && linkOf) navigate(linkOf(stepUnder(event)));
  }
  const choose = (event: PointerEvent): void => setChosenAt(stepUnder(event).since);

  return (
    <div className="stack close">
      <figure className="over-time">
        <div className="scale hint" aria-hidden>
          <span>{format(top)}</span>
          <span>{format(top / 2)}</span>
          <span>0</span>
        </div>
        <div
          className={linkOf ? 'plot linked' : 'plot'}
          role="slider"
          tabIndex={0}
          aria-label={label}
          aria-valuemin={1}
          aria-valuemax={steps.length}
          aria-valuenow={steps.indexOf(current) + 1}
          aria-valuetext={[
            describeTime(current),
            ...series.map((each) => `${each.label} ${format(each.valueOf(current))}`),
          ].join(', ')}
          onKeyDown={onKeyDown}
          onPointerDown={choose}
          onPointerMove={choose}
          onPointerUp={onPointerUp}
          onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setChosenAt(undefined)}
        >
          {steps.map((step) => (
            <div key={step.since} className={step === chosen ? 'chosen' : undefined}>
              {series.map(
                ({ label, tone, valueOf }) =>
                  valueOf(step) > 0 && (
                    <span
                      key={label}
                      className={tone}
                      style={{ height: `${(100 * valueOf(step)) / top}%` }}
                    />
                  ),
              )}
            </div>
          ))}
        </div>
        <div className="ticks hint" aria-hidden>
          {ticks.map((tick, index) => (
            <span key={index}>{tick && <i>{tick}</i>}</span>
          ))}
        </div>
        <figcaption>
          <span className="hint">{chosen ? describeTime(chosen) : overallLabel}</span>
          <span className="row">
            {series.map((each) => {
              const value = chosen ? each.valueOf(chosen) : each.overall;
              const text = `${format(value)} ${each.label.toLowerCase()}`;
              return (
                <Status key={each.label} tone={each.tone}>
                  {each.linkOf && value !== 0 ? <Link to={each.linkOf(chosen)}>{text}</Link> : text}
                </Status>
              );
            })}
          </span>
        </figcaption>
      </figure>
      <Disclosure summary="Show as a table">
        <Table
          label={`${label}, as a table`}
          items={steps}
          keyOf={({ since }) => since}
          columns={[
            { title: 'Time', cell: describeTime },
            ...series.map(({ label: title, valueOf }) => ({
              title,
              style: 'right',
              cell: (step: Step) => format(valueOf(step)),
            })),
          ]}
        />
      </Disclosure>
    </div>
  );
}
