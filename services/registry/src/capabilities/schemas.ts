import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Capability } from '@karma-rpa/rpc/registry';
import { describeFlaw, findFlaws } from '@karma-rpa/schema';
import { LRUCache } from 'lru-cache';

const NAMED_FLAWS = 5;

/** By hash, because a fleet publishes the same schemas over and over. Empty for a schema without flaws. */
const problems = new LRUCache<string, string>({ max: 10_000 });

function describeFlaws(json: string): string {
  const flaws = findFlaws(json);
  if (flaws.length === 0) return '';
  const named = flaws.slice(0, NAMED_FLAWS).map(describeFlaw);
  if (flaws.length > NAMED_FLAWS) named.push(`and ${flaws.length - NAMED_FLAWS} more`);
  return `Input is refused where it meets a rule that cannot be evaluated: ${named.join('; ')}.`;
}

/** Tells people of each schema's flaws. Dispatch finds them for itself. */
export async function assessSchemas(capabilities: Capability[]): Promise<Capability[]> {
  const assessed: Capability[] = [];
  for (const capability of capabilities) {
    const json = capability.inputSchemaJson;
    if (json === undefined) {
      assessed.push(capability);
      continue;
    }
    const schemaHash = createHash('sha256').update(json).digest('base64url');
    let problem = problems.get(schemaHash);
    if (problem === undefined) {
      // Reading one schema is bounded, but a manifest has up to 500.
      await nextTurn();
      problem = describeFlaws(json);
      problems.set(schemaHash, problem);
    }
    assessed.push({ ...capability, schemaProblem: problem || undefined });
  }
  return assessed;
}
