import type { Data } from '@karma-rpa/api';
import { withQuery, type Filters } from '../links.ts';

export type Figures = Data<'GET /figures'>;
export type Sums = Figures['totals'];
export type Step = Figures['series'][number];

/** The figures on show, with the filters that they were asked for. */
export interface View {
  figures: Figures;
  filters: Filters;
}

/** The list of the jobs behind a figure. */
export function jobsLink(
  { figures, filters }: View,
  more: Filters = {},
  { since, until }: Pick<Step, 'since' | 'until'> = figures,
): string {
  return withQuery('/jobs', { ...filters, endedSince: since, endedUntil: until, ...more });
}

const COST = new Intl.NumberFormat('en', { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const EXTREME_COST = new Intl.NumberFormat('en', { notation: 'scientific', maximumSignificantDigits: 3 });

/** Machines name no currency. A cost that is not nothing never reads as 0.00. */
export function formatCost(cost: number): string {
  const size = Math.abs(cost);
  if (size >= 1e12 || (size > 0 && size < 1e-6)) return EXTREME_COST.format(cost);
  return size > 0 && size < 0.01 ? String(Number(cost.toPrecision(2))) : COST.format(cost);
}

export const hasCost = ({ cost }: Sums): boolean => cost.total !== 0 || cost.billed !== 0;
