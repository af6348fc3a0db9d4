// Reads a file as text, a part at a time.

export type Unicode = 'utf-8' | 'utf-16le' | 'utf-16be';

export interface TextPart {
  text: string;
  /** How many of the bytes it covers: a character that they cut off is left for the next part. */
  bytes: number;
}

const BYTE_ORDER_MARKS: Partial<Record<string, Unicode>> = { fffe: 'utf-16le', feff: 'utf-16be' };

export const isPdf = (beginning: Buffer): boolean => beginning.toString('latin1', 0, 5) === '%PDF-';

/** Undefined for a file that is not text. */
export function encodingOf(beginning: Buffer): Unicode | undefined {
  const marked = BYTE_ORDER_MARKS[beginning.toString('hex', 0, 2)];
  return marked ?? (isPdf(beginning) || beginning.some((byte) => byte < 7) ? undefined : 'utf-8');
}

function isInsideCharacter(bytes: Buffer, at: number, encoding: Unicode): boolean {
  if (encoding === 'utf-8') return (bytes[at] ?? 0) >> 6 === 0b10;
  return (bytes[encoding === 'utf-16le' ? at + 1 : at] ?? 0) >> 2 === 0b110111;
}

/** Takes up to `length` bytes. `bytes` has a few more, unless the file ends there. */
export function decodePart(bytes: Buffer, length: number, encoding: Unicode): TextPart {
  const step = encoding === 'utf-8' ? 1 : 2;
  let end = Math.min(length, bytes.length);
  while (end > length - 3 && isInsideCharacter(bytes, end, encoding)) end -= step;
  return { text: new TextDecoder(encoding).decode(bytes.subarray(0, end)), bytes: end };
}
