import type { ContentType } from '@karma-rpa/api';

export const OPAQUE = 'application/octet-stream';

/** Formats that can hold no script, by their first bytes. */
const IMAGES: Record<Exclude<ContentType, typeof OPAQUE>, RegExp> = {
  'image/png': /^89504e470d0a1a0a0000000d49484452/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^474946383[79]61/,
  'image/webp': /^52494646.{8}57454250565038/,
};

/** Neither the file's name nor its machine has a say. */
export function contentTypeOf(beginning: Buffer): string {
  const hex = beginning.toString('hex', 0, 16);
  return Object.entries(IMAGES).find(([, signature]) => signature.test(hex))?.[0] ?? OPAQUE;
}
