import { createHash } from 'node:crypto';
import { STRING_OR_NUMBER } from '@karma-rpa/protocol';

function inOrder(_name: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/**
 * Names a schema whatever its spacing and order of members, and digit for digit. Stored approvals rest on it, so its
 * result must never change.
 */
export function schemaKey(json: string): string {
  const tagged = json.replace(STRING_OR_NUMBER, (token) =>
    token.startsWith('"') ? `"s${token.slice(1)}` : `"n${token}"`,
  );
  return createHash('sha256')
    .update(JSON.stringify(JSON.parse(tagged), inOrder))
    .digest('base64url');
}
