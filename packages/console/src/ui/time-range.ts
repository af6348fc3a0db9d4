// Between an instant, and a date and a time in the browser's time zone. A date alone stands for its whole day.

/** A range includes its start, and not its end. */
export type Edge = 'start' | 'end';

export function readInstant(text: string | undefined): string | undefined {
  const date = new Date(text ?? '');
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}

export function toInstant(edge: Edge, date: string, time: string): string | undefined {
  return date ? readInstant(`${date}T${time || (edge === 'end' ? '24:00' : '00:00')}`) : undefined;
}

export function toLocal(ms: number): [date: string, time: string] {
  const local = new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString();
  return [local.slice(0, 10), local.slice(11, 16)];
}

export function toFields(edge: Edge, instant: string | undefined): [date: string, time: string] {
  if (!instant) return ['', ''];
  const ms = Date.parse(instant);
  const [date, time] = toLocal(ms);
  if (time !== '00:00') return [date, time];
  return [edge === 'end' ? toLocal(ms - 60_000)[0] : date, ''];
}
