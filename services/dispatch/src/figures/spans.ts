// Figures are summed over spans of several lengths, so that a long period reads few rows.

/** Every time zone is a whole number of these from UTC. */
export const QUARTER_MINUTES = 15;
export const DAY_MINUTES = 1440;
export const QUARTER_MS = QUARTER_MINUTES * 60_000;

/** In minutes, the longest first. Spans begin at multiples of their length in UTC. */
export const SPANS = {
  allClients: [DAY_MINUTES, 60, QUARTER_MINUTES],
  // One client's hour of one capability holds too few jobs to be worth a row.
  perClient: [DAY_MINUTES, QUARTER_MINUTES],
  /** Over all capabilities and pools. */
  clientTotals: [DAY_MINUTES, 60],
};

export const ALL_CLIENTS = `'00000000-0000-0000-0000-000000000000'::uuid`;

/** SQL for where the span of so many minutes begins that holds this time. */
export function startOfSpan(minutes: string | number, time: string): string {
  return `date_bin(${minutes} * interval '1 minute', ${time}, timestamptz 'epoch')`;
}

/** The spans of one length from `since` up to `until`. */
export interface Piece {
  minutes: number;
  since: Date;
  until: Date;
}

/** The fewest spans that make up a time, which begins and ends on a quarter of an hour. */
export function cover(sinceMs: number, untilMs: number, [minutes, ...shorter]: number[]): Piece[] {
  if (minutes === undefined || sinceMs >= untilMs) return [];
  const spanMs = minutes * 60_000;
  const [first, last] = [Math.ceil(sinceMs / spanMs) * spanMs, Math.floor(untilMs / spanMs) * spanMs];
  if (first >= last) return cover(sinceMs, untilMs, shorter);
  return [
    ...cover(sinceMs, first, shorter),
    { minutes, since: new Date(first), until: new Date(last) },
    ...cover(last, untilMs, shorter),
  ];
}
