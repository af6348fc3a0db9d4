export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;
export type Weekday = (typeof WEEKDAYS)[number];

export const HOURS_LIMITS = {
  periods: 21,
  holidays: 300,
  /** The pools and resources of a workspace that have hours. */
  owners: 200,
} as const;

/** Such as "Mon–Thu, Sat 08:00–18:00". */
export function describePeriod({ days, from, to }: { days: string[]; from: string; to: string }): string {
  const has = (index: number): boolean => days.includes(WEEKDAYS[index]!);
  const names = WEEKDAYS.map((day, index) => {
    if (!has(index) || (has(index - 1) && has(index + 1))) return '';
    return `${day[0]!.toUpperCase()}${day.slice(1)}${has(index + 1) ? '–' : ', '}`;
  });
  return `${names.join('').slice(0, -2)} ${from}–${to}`;
}
