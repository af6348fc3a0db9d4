import type { Target } from '../values/fields.ts';

/** Without case, accents, spaces or punctuation: "Invoice No." is `invoice_no`. */
export const plainName = (name: string): string =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '') || name;

/** From the surest way for a heading to name a field, to the loosest. */
const WAYS: [ofField: (target: Target) => string, ofHeading: (heading: string) => string][] = [
  [({ name }) => name, (heading) => heading],
  [({ name }) => name.toLowerCase(), (heading) => heading.toLowerCase()],
  [({ name }) => plainName(name), plainName],
  [({ title, parent }) => title && plainName((parent?.name ?? '') + title), plainName],
  [({ key }) => plainName(key), plainName],
];

export interface Naming {
  /** Lower is surer. */
  rank: number;
  targets: Target[];
}

/** Finds the fields that a heading names. */
export function fieldFinder(targets: Target[]): (heading: string) => Naming | undefined {
  const indexes = WAYS.map(([ofField]) => {
    const index = new Map<string, Target[]>();
    for (const target of targets) index.set(ofField(target), [...(index.get(ofField(target)) ?? []), target]);
    return index;
  });
  return (heading) => {
    if (heading === '') return undefined;
    for (const [rank, [, ofHeading]] of WAYS.entries()) {
      const named = indexes[rank]!.get(ofHeading(heading));
      if (named) return { rank, targets: named };
    }
    return undefined;
  };
}
