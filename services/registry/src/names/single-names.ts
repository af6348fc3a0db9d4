// A name need not be in use yet, so `read_invoice, pay_invoice` would be stored as one, and match nothing for ever.
import { invalidRequest } from '@karma-rpa/runtime';
import type { Change } from '../access/changes.ts';
import { PUBLISHED } from '../db/client-state.ts';

/** Those of the names $2 that workspace $1 has in use. */
const IN_USE = {
  capability: `SELECT DISTINCT p.name ${PUBLISHED} AND p.name = ANY ($2)`,
  label: `
    SELECT label AS name FROM registry.pool_members WHERE workspace_id = $1 AND label = ANY ($2)
    UNION
    SELECT label FROM registry.paused_pools WHERE workspace_id = $1 AND label = ANY ($2)`,
};

const NOT_IN_USE = {
  capability: 'no machine publishes a capability of that very name',
  label: 'no client has that very label',
};

const SEPARATOR = /[,;，；、\t\r\n]/;
const wordsOf = (name: string): string[] => name.match(/\S+/g) ?? [];

/** Refuses a name that reads as a list, or as a badly cut piece of one, unless it is in use just as it is. */
export async function requireSingleNames(
  { sql, actor: { workspaceId } }: Change,
  kind: keyof typeof IN_USE,
  field: string,
  names: string[],
): Promise<void> {
  const doubtful = names.filter((name) => SEPARATOR.test(name) || /\s/.test(name));
  if (doubtful.length === 0) return;
  const rows = await sql<{ name: string }>(IN_USE[kind], [
    workspaceId,
    [...doubtful, ...doubtful.flatMap(wordsOf)],
  ]);
  const inUse = new Set(rows.map(({ name }) => name));
  for (const name of doubtful.filter((each) => !inUse.has(each))) {
    const refusal = (problem: string, advice: string): Error =>
      invalidRequest(`${field}: "${name}" ${problem}, and ${NOT_IN_USE[kind]}. ${advice}`);
    if (name !== name.trim()) throw refusal('begins or ends with a blank', 'Remove the blank.');
    // Spaces are usual within a name. Labels are made up freely, also from the words of others.
    if (SEPARATOR.test(name) || (kind === 'capability' && wordsOf(name).every((word) => inUse.has(word)))) {
      throw refusal('looks like several names in one', 'Give each as an entry of its own.');
    }
  }
}
