// Reads a file as text, a part at a time.
import { isUtf8 } from 'node:buffer';

export type Unicode = 'utf-8' | 'utf-16le' | 'utf-16be';

export interface TextPart {
  text: string;
  encoding: string;
  /** The bytes were not valid in the file's encoding, so some characters may be wrong. */
  isGuess: boolean;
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
  const whole = bytes.subarray(0, end);
  while (end > length - 3 && isInsideCharacter(bytes, end, encoding)) end -= step;
  const part = bytes.subarray(0, end);

  if (encoding === 'utf-8' && !isUtf8(part)) {
    // Unless it streams, Node 20 reads this code page as Latin-1, which lacks the euro sign.
    const text = new TextDecoder('windows-1252').decode(whole, { stream: true });
    return { text, encoding: 'windows-1252', isGuess: true, bytes: whole.length };
  }
  const text = new TextDecoder(encoding).decode(part);
  return { text, encoding, isGuess: encoding !== 'utf-8' && text.includes('\uFFFD'), bytes: end };
}
