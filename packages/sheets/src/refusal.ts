import type { Refusal } from './types.ts';

/** Carries a refusal out of a parser's callbacks. `openSheet` returns it as a value. */
export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(message: string, details: Omit<Refusal, 'message'> = {}) {
    super(message);
    this.refusal = { message, ...details };
  }
}

export const tooLarge = (message: string): Refused => new Refused(message, { tooLarge: true });

export const count = (number: number): string => number.toLocaleString('en-US');
export const mebibytes = (bytes: number): string => `${bytes / 2 ** 20} MiB`;

/** A file's own text, short enough for a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60).toWellFormed()}…` : text);
}

export function quoteAll(texts: string[]): string {
  const rest = texts.length > 12 ? ` and ${texts.length - 12} more` : '';
  return texts.slice(0, 12).map(quote).join(', ') + rest;
}
