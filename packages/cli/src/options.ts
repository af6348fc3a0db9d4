import { InvalidArgumentError } from 'commander';

export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Names, repeated or separated by commas. `\,` is a comma within a name. */
export function names(text: string, earlier: string[] = []): string[] {
  const given = text.split(/(?<!\\),/).flatMap((name) => name.replaceAll('\\,', ',').trim() || []);
  if (given.length === 0) throw new InvalidArgumentError('It needs a name.');
  return [...new Set([...earlier, ...given])];
}

const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };

/** Reads `90s`, `30m`, `12h` or `7d` as seconds. */
export function duration(maxSeconds: number): (text: string) => number {
  return (text) => {
    const [, count, unit = ''] = /^(\d+)([smhd])$/.exec(text) ?? [];
    const seconds = Number(count) * (UNIT_SECONDS[unit] ?? NaN);
    if (seconds >= 1 && seconds <= maxSeconds) return seconds;
    throw new InvalidArgumentError(`It must be like 30m, 12h or 7d, and ${maxSeconds / 86_400}d at most.`);
  };
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/** A limit from 1 up, or the word that stands for having none. */
export function limitOr<Word extends string>(word: Word, max: number): (text: string) => number | Word {
  return (text) => (text === word ? word : wholeNumber(1, max)(text));
}

/** As the API takes it. An option's parser cannot give null. */
export function toLimit(given: number | string | undefined): number | null | undefined {
  return typeof given === 'string' ? null : given;
}
