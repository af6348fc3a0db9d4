/** For people, in two units at most. */
export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.max(0, Math.round(ms))} ms`;
  if (ms < 9950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  const two = (whole: number, unit: string, rest: number, restUnit: string): string =>
    `${Math.floor(whole)} ${unit}${rest >= 1 ? ` ${Math.floor(rest)} ${restUnit}` : ''}`;
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return two(seconds / 60, 'min', seconds % 60, 's');
  if (seconds < 86_400) return two(seconds / 3600, 'h', (seconds % 3600) / 60, 'min');
  return two(seconds / 86_400, 'd', (seconds % 86_400) / 3600, 'h');
}
