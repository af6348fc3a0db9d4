import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** UTF-8, or the UTF-16 that a byte order mark announces. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}

/** Keeps text from a server or a command from steering the terminal. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

/** A character as JSON spells it in ASCII. */
export function unicodeEscape(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
