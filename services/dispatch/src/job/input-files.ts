// The files that a job brings. No I/O.

export interface InputFile {
  fileId: string;
  name: string;
  bytes: number;
  sha256: string;
}

/** In a list of what to avoid, it stands for every client that takes no files. */
export const FILELESS_CLIENTS = 'fileless';

export function avoidedFor({ inputFiles }: { inputFiles?: InputFile[] | null }): string[] {
  return inputFiles ? [FILELESS_CLIENTS] : [];
}

/** A caller that repeats itself may have uploaded its files again, so their ids do not count. */
export function sameFiles(
  some: InputFile[] | null | undefined,
  others: InputFile[] | null | undefined,
): boolean {
  if (!some || !others) return !some && !others;
  return (
    some.length === others.length &&
    some.every(({ name, sha256 }) => others.some((other) => other.name === name && other.sha256 === sha256))
  );
}
