import { columnLetter } from '../cell.ts';
import { quote, quoteAll, Refused } from '../refusal.ts';
import type { ReadOptions } from '../types.ts';
import { untypedTarget, type Target } from '../values/fields.ts';
import { fieldFinder, plainName } from './names.ts';

/** The field of each column that fills one, by the column's place. */
export type Matches = Map<number, Target>;

/** The place of the column that an option names. */
export function columnNamed(name: string, headings: string[], option: 'mapping' | 'reference'): number {
  const places = [...headings.keys()];
  const ways = [
    (at: number) => headings[at] === name,
    (at: number) => plainName(headings[at]!) === plainName(name),
    (at: number) => columnLetter(at) === name,
  ];
  const found = ways.map((isNamed) => places.filter(isNamed)).find((each) => each.length > 0) ?? [];
  if (found.length === 1) return found[0]!;
  const choices = found.length > 1 ? found.map(columnLetter) : headings.filter(Boolean);
  throw new Refused(
    found.length > 1
      ? `Columns ${choices.join(' and ')} are both headed ${quote(name)}. Name the one that you mean by its letter.`
      : `The file has no column ${quote(name)}. Its columns are ${quoteAll(choices)}.`,
    { option, choices, column: name },
  );
}

const isWithin = (inner: Target | undefined, outer: Target): boolean =>
  inner !== undefined && (inner.name === outer.name || isWithin(inner.parent, outer));

export function refuseOverlaps(matches: Matches, headings: string[]): void {
  const label = (at: number): string => `${columnLetter(at)} (${quote(headings[at]!)})`;
  for (const [at, target] of matches)
    for (const [other, inner] of matches) {
      if (at === other || !isWithin(inner, target)) continue;
      throw new Refused(
        `Columns ${label(at)} and ${label(other)} both fill ${quote(target.name)}. Map the one to use, or leave one out.`,
        { option: 'mapping', column: headings[other] },
      );
    }
}

/** `keepsOthers` gives a column that names no field one of its own name. */
export function matchColumns(
  headings: string[],
  targets: Target[],
  { mapping = {}, reference }: ReadOptions,
  keepsOthers: boolean,
): Matches {
  const fieldsNamed = fieldFinder(targets);
  const matches: Matches = new Map();
  const decided = new Set<number>();
  for (const [column, field] of Object.entries(mapping)) {
    const at = columnNamed(column, headings, 'mapping');
    decided.add(at);
    if (field === '') continue;
    const named = targets.length === 0 ? [untypedTarget(field)] : fieldsNamed(field)?.targets;
    if (named?.length !== 1) {
      const choices = (named ?? targets).map(({ name }) => name);
      throw new Refused(`The input has no field ${quote(field)}. Choose one of ${quoteAll(choices)}.`, {
        option: 'mapping',
        choices,
        column: headings[at],
      });
    }
    matches.set(at, named[0]!);
  }

  // A field goes to the column that names it most surely. Two that do so equally are refused later.
  const ranks = new Map([...matches.values()].map(({ name }) => [name, -1]));
  const namings = headings.flatMap((heading, at) => {
    const naming = decided.has(at) ? undefined : fieldsNamed(heading);
    return naming ? { at, ...naming } : [];
  });
  for (const { at, rank, targets: named } of namings.sort((a, b) => a.rank - b.rank)) {
    const free = named.filter(({ name }) => (ranks.get(name) ?? rank) === rank);
    if (free.length > 1) {
      const choices = free.map(({ name }) => name);
      throw new Refused(
        `Column ${quote(headings[at]!)} could fill any of ${quoteAll(choices)}. Map it to one, or leave it out.`,
        {
          option: 'mapping',
          choices,
          column: headings[at],
        },
      );
    }
    if (!free[0]) continue;
    matches.set(at, free[0]);
    ranks.set(free[0].name, rank);
  }

  const onlyNames =
    reference !== undefined && targets.length > 0 ? columnNamed(reference, headings, 'reference') : -1;
  for (const [at, heading] of headings.entries()) {
    const isFree = heading !== '' && !decided.has(at) && !matches.has(at) && !ranks.has(heading);
    if (keepsOthers && isFree && at !== onlyNames) matches.set(at, untypedTarget(heading));
  }
  return matches;
}

/** The required fields that no column fills, in whole or as part of an object. */
export function missingFields(targets: Target[], matches: Matches): string[] {
  const matched = [...matches.values()];
  return targets
    .filter((target) => target.required && !target.nullable && !target.hasMembers)
    .filter((target) => !matched.some((outer) => isWithin(target, outer)))
    .map(({ name }) => name);
}
