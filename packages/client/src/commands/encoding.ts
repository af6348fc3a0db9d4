import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import iconv from 'iconv-lite';

export function isKnownEncoding(name: string): boolean {
  return iconv.encodingExists(name);
}

/** A byte order mark outranks the setting. */
export function encodingOf(bytes: Uint8Array, setting = 'utf-8'): string {
  // Without a byte order, the library would guess one.
  return getBOMEncoding(bytes) ?? setting.replace(/^utf[-_]?(16|32)$/i, 'utf-$1le');
}

export interface Decoded {
  text: string;
  encoding: string;
  /** Otherwise the text has U+FFFD for the bytes that did not decode, or lacks them. */
  isExact: boolean;
}

export function decode(bytes: Buffer, setting?: string): Decoded {
  const encoding = encodingOf(bytes, setting);
  const text = iconv.decode(bytes, encoding, { stripBOM: false });
  // Only Unicode can hold a U+FFFD of its own. NUL is valid UTF-8, but marks binary data or UTF-16.
  const isExact = /^(utf|ucs)/i.test(encoding)
    ? text.isWellFormed() &&
      iconv.encode(text, encoding).equals(bytes) &&
      (setting !== undefined || !text.includes('\0'))
    : !text.includes('\uFFFD');
  return { text: text.replace(/^\uFEFF/, ''), encoding, isExact };
}
