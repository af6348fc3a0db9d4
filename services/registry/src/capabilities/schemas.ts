import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Capability } from '@karma-rpa/rpc/registry';
import { describeFlaw, findFlaws } from '@karma-rpa/schema';
import { LRUCache } from 'lru-cache';
import { schemaKey } from '../db/schema-key.ts';

const NAMED_FLAWS = 5;

/** Large schemas end a page early, so that it fits into a message. One schema is far below this. */
export const PAGE_SCHEMA_BYTES = 8 * 1024 * 1024;

type Assessment = Pick<Capability, 'schemaProblem'> & { schemaKey?: string };

/** By hash, because a fleet publishes the same schemas over and over. */
const assessments = new LRUCache<string, Assessment>({ max: 10_000 });

function describeFlaws(json: string): string | undefined {
  const flaws = findFlaws(json);
  if (flaws.length === 0) return undefined;
  const named = flaws.slice(0, NAMED_FLAWS).map(describeFlaw);
  if (flaws.length > NAMED_FLAWS) named.push(`and ${flaws.length - NAMED_FLAWS} more`);
  return `Input is refused where it meets a rule that cannot be evaluated: ${named.join('; ')}.`;
}

/** Tells people of each schema's flaws. Dispatch finds them for itself. */
export async function assessSchemas(capabilities: Capability[]): Promise<(Capability & Assessment)[]> {
  const assessed: (Capability & Assessment)[] = [];
  for (const capability of capabilities) {
    const json = capability.inputSchemaJson;
    if (json === undefined) {
      assessed.push(capability);
      continue;
    }
    const schemaHash = createHash('sha256').update(json).digest('base64url');
    let assessment = assessments.get(schemaHash);
    if (!assessment) {
      // Reading one schema is bounded, but a manifest has up to 500.
      await nextTurn();
      assessment = { schemaProblem: describeFlaws(json), schemaKey: schemaKey(json) };
      assessments.set(schemaHash, assessment);
    }
    assessed.push({ ...capability, ...assessment });
  }
  return assessed;
}
