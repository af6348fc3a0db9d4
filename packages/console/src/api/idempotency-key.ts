export function newIdempotencyKey(): string {
  // crypto.randomUUID is missing from a page on plain HTTP.
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return `console:${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}
