// The job's fields that differ from one message to the next. Each has a typed input in the dialog.
import type { JobRequest } from '@karma-rpa/sdk';

interface MessageField {
  name: keyof JobRequest;
  /** Whether the dialog takes a fixed text too. */
  takesText: boolean;
  /** Turns what the flow has into what the SDK takes, which checks it. */
  convert(value: unknown, msg: { filename?: unknown }): unknown;
}

const WITH_OFFSET = /^\d{4}-\d\d-\d\dT.+(?:Z|[+-]\d\d:\d\d)$/;
const LEAST_TIMESTAMP = 1e11;

/** A time without an offset would mean whatever zone Node-RED runs in, and `Date` guesses at any other text. */
function toTime(value: unknown): unknown {
  if (typeof value === 'string' && !WITH_OFFSET.test(value))
    throw new Error('"Not before" must be a timestamp, a Date, or text such as 2027-03-31T18:00:00+02:00.');
  // It would be a time in 1970, which holds nothing up.
  if (typeof value === 'number' && value < LEAST_TIMESTAMP)
    throw new Error('"Not before" takes a timestamp in milliseconds since 1970, and no seconds or delay.');
  return typeof value === 'string' || typeof value === 'number' ? new Date(value) : value;
}

/** It passes no `path` on: a message that came from outside must not name a file of this machine. */
function toFiles(value: unknown, { filename }: { filename?: unknown }): unknown {
  // As the "read file" node leaves them.
  if (ArrayBuffer.isView(value)) {
    if (typeof filename !== 'string') throw new Error('The file has no name: set msg.filename.');
    return [{ name: filename.split(/[/\\]/).at(-1), content: value }];
  }
  return [value].flat().map((file) => {
    // The last two are the "http in" node's.
    const { name, content, originalname, buffer } = Object(file) as Record<string, unknown>;
    return { name: name ?? originalname, content: content ?? buffer };
  });
}

export const MESSAGE_FIELDS: MessageField[] = [
  {
    name: 'reference',
    takesText: true,
    convert: (value) => (Number.isSafeInteger(value) ? String(value) : value),
  },
  { name: 'notBefore', takesText: true, convert: toTime },
  { name: 'files', takesText: false, convert: toFiles },
];
