export { formatDuration } from '@karma-rpa/protocol/durations';

export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Rounds down, so that only a clean record reads 100%. */
export function formatRate(rate: number): string {
  return `${Math.floor(rate * 100 + 1e-9)}%`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return plural(bytes, 'byte');
  return bytes < 1024 * 1000 ? `${Math.round(bytes / 1024)} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}

export function formatAge(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / 1440)} days ago`;
}

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export function formatMoment(at: string): string {
  return MOMENT.format(new Date(at));
}

/** Turns `osVersion` or `os_version` into "Os version". */
export function toLabel(name: string): string {
  const words = name.replace(
    /([a-z\d])([A-Z])(?=[a-z])/g,
    (_, a: string, b: string) => `${a} ${b.toLowerCase()}`,
  );
  return words.replaceAll('_', ' ').replace(/^[a-z]/, (first) => first.toUpperCase());
}
