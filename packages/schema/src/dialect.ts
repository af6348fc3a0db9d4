import type { Value } from './value.ts';

/**
 * Where the dialects contradict each other. Any other keyword applies in all of them, because its author meant it.
 * So a schema that names no dialect, or one that is not listed here, still has its rules checked.
 */
export interface Dialect {
  idKeyword: 'id' | '$id';
  /** Whether a `$ref` replaces the keywords beside it. */
  refStandsAlone: boolean;
  /** Whether the items that `contains` finds count as evaluated. */
  containsCovers: boolean;
  /** Rules that only this dialect has, and that we do not evaluate. */
  unsupported: string[];
}

export const LATEST: Dialect = {
  idKeyword: '$id',
  refStandsAlone: false,
  containsCovers: true,
  unsupported: [],
};
const DRAFT_7: Dialect = { ...LATEST, refStandsAlone: true };
const DRAFT_4: Dialect = { ...DRAFT_7, idKeyword: 'id' };

const DIALECTS = new Map<string | undefined, Dialect>([
  ['draft-03', { ...DRAFT_4, unsupported: ['disallow', 'divisibleBy', 'extends'] }],
  ['draft-04', DRAFT_4],
  ['draft-06', DRAFT_7],
  ['draft-07', DRAFT_7],
  ['draft/2019-09', { ...LATEST, containsCovers: false }],
]);

/** For the root of a resource. */
export function dialectOf(source: Value, inherited: Dialect): Dialect {
  const named = source instanceof Map ? source.get('$schema') : undefined;
  if (typeof named !== 'string') return inherited;
  return (
    DIALECTS.get(/^https?:\/\/json-schema\.org\/(draft[-/][\d-]+)\/schema#?$/.exec(named)?.[1]) ?? LATEST
  );
}
