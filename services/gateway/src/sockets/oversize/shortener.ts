import { isUtf8 } from 'node:buffer';
import { jsonMembers, LIMITS, parseJsonString } from '@karma-rpa/protocol';
import { RESULT_FIELDS, SHORTENED } from '../events/read-result.ts';
import { Bytes } from './bytes.ts';

/** An Engine.IO message with an event or an ack, up to its payload. */
const HEAD = /^4(?:[23]|[56]\d{1,9}-)(?:\/,)?\d{0,15}\[\s*(?:"[^"\\]{0,100}"\s*,\s*)?/;
export const HEAD_BYTES = 256;
const NOOP_PACKET = '6';

const NAMES = [...RESULT_FIELDS, 'accepted'] as const;
const MAX_MEMBERS = 1000;
const MAX_OUTPUT_MEMBER_BYTES = LIMITS.outputBytes + 64;
const MAX_OTHER_MEMBER_BYTES = 128 * 1024;

const [QUOTE, BACKSLASH, COMMA, OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] =
  Buffer.from('"\\,{}[]');

/** The words of a JSON string that was cut, perhaps inside an escape. */
function wordsOf(cut: string): string {
  const closed = [0, 1, 2, 3, 4, 5].map((less) => parseJsonString(`${cut.slice(0, cut.length - less)}"`));
  return closed.find((words) => words !== undefined) ?? cut;
}

/**
 * Reads a packet of any size as it streams by, and keeps the members of its payload that end a job. They may come in
 * any order. A result whose output is too large becomes one with `oversize`, and one that is not text becomes one
 * with `invalid`, as a client that checks would send.
 */
export class Shortener {
  private readonly head?: string;
  private readonly isBinary: boolean;
  private readonly members = new Map<string, string>();
  private member = new Bytes();
  private memberBytes = 0;
  private membersLeft = MAX_MEMBERS;
  private depth = 0;
  private inString = false;
  private escaped = false;

  /** `start` is the packet's first `HEAD_BYTES` at least. */
  constructor(start: Buffer) {
    const text = start.toString('latin1', 0, HEAD_BYTES);
    this.isBinary = text.startsWith('b');
    this.head = HEAD.exec(text)?.[0];
    if (this.head && start[this.head.length] === OPEN_BRACE) this.write(start.subarray(this.head.length + 1));
    else this.membersLeft = 0;
  }

  write(chunk: Buffer): void {
    let from = 0;
    for (let at = 0; at < chunk.length && this.membersLeft > 0; at++) {
      const byte = chunk[at];
      if (this.escaped) this.escaped = false;
      else if (byte === QUOTE) this.inString = !this.inString;
      else if (this.inString) this.escaped = byte === BACKSLASH;
      else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) this.depth++;
      else if (
        byte === CLOSE_BRACE || byte === CLOSE_BRACKET ? this.depth-- === 0 : byte === COMMA && !this.depth
      ) {
        this.keep(chunk.subarray(from, at));
        this.endMember(true);
        this.membersLeft = this.depth < 0 ? 0 : this.membersLeft - 1;
        from = at + 1;
      }
    }
    if (this.membersLeft > 0) this.keep(chunk.subarray(from));
  }

  /** The short packet. It may be asked for before the long one has ended. */
  end(): string {
    if (!this.head) return this.isBinary ? 'b' : NOOP_PACKET;
    // Without its closing brace we cannot know that the payload has no output.
    if (this.depth >= 0) {
      this.endMember(false);
      if (!this.members.has('oversize')) this.members.set('oversize', '{}');
    }
    const members = Array.from(this.members, ([name, text]) => `,"${name}":${text}`);
    return `${this.head}${SHORTENED}${members.join('')}}]`;
  }

  private keep(bytes: Buffer): void {
    this.member.add(bytes.subarray(0, MAX_OUTPUT_MEMBER_BYTES - this.member.length));
    this.memberBytes += bytes.length;
  }

  private endMember(isWhole: boolean): void {
    const [kept, bytes] = [this.member.all, this.memberBytes];
    this.member = new Bytes();
    this.memberBytes = 0;
    const written = kept.toString();
    const [name, text] = Object.entries(jsonMembers(`{${written}`, NAMES)!)[0] ?? [];
    if (name === undefined || text === undefined) return;

    const limit = name === 'output' ? MAX_OUTPUT_MEMBER_BYTES : MAX_OTHER_MEMBER_BYTES;
    const beginning = text.slice(0, MAX_OTHER_MEMBER_BYTES);
    const valueAt = written.indexOf(text.charAt(0), written.indexOf(':') + 1);
    const fits = isWhole && bytes <= limit;
    const describe = (key: string, value: unknown): unknown => this.members.set(key, JSON.stringify(value));
    if (fits && (name === 'error' || isUtf8(kept))) this.members.set(name, text);
    else if (name === 'error') describe(name, wordsOf(beginning));
    else if (!fits) describe('oversize', { bytes: isWhole ? bytes - valueAt : undefined, beginning });
    else {
      const base64 = kept.toString('base64', valueAt);
      describe('invalid', { problem: `"${name}" is not valid UTF-8`, beginning, base64 });
    }
  }
}
