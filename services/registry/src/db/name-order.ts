import { BY_NAME, type Order } from '@karma-rpa/runtime/paging';

const COLLATION = 'registry.natural_order';

/** A text that compares as people expect: pc-2 before PC-10, and Äpfel beside Apfel. Only equal texts tie. */
export const natural = (text: string): string => `${text} COLLATE ${COLLATION}`;

export const BY_NATURAL_NAME: Order = { ...BY_NAME, collation: COLLATION };

/** Equal for names that a person would take for the same. */
export const folded = (name: string): string => `registry.fold_name(${name})`;
