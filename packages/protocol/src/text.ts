/** Makes text fit for Postgres and protobuf: at most `maxLength` code points, no NUL, no lone surrogate. */
export function cleanText(text: string, maxLength: number): string {
  // A code point takes two UTF-16 units at most, so the rest need not be looked at.
  const cut = text.length > maxLength ? [...text.slice(0, 2 * maxLength)].slice(0, maxLength).join('') : text;
  return cut.toWellFormed().replaceAll('\0', '\uFFFD');
}

/** Whether `cleanText` would leave the text as it is. */
export function isCleanText(text: string, maxLength: number): boolean {
  return cleanText(text, maxLength) === text;
}

const ID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** The id in the form that we store, or undefined if the value cannot be one of ours. */
export function asId(value: unknown): string | undefined {
  const id = typeof value === 'string' && value.length === 36 ? value.toLowerCase() : '';
  return ID.test(id) ? id : undefined;
}

/** 128 random bits. `crypto.randomUUID` is missing from a page on plain HTTP. */
export function randomHex(): string {
  const words = crypto.getRandomValues(new Uint32Array(4));
  return Array.from(words, (word) => word.toString(16).padStart(8, '0')).join('');
}

export function isWebUrl(text: string): boolean {
  return /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);
}
