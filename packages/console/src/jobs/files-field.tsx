import type { Job } from '@karma-rpa/api';
import { findNamesFlaw } from '@karma-rpa/protocol/file-name';
import { LIMITS } from '@karma-rpa/protocol/limits';
import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { useApi } from '../api/hooks.ts';
import { QuietButton } from '../ui/button.tsx';
import { formatBytes } from '../ui/format.ts';
import { Problem } from '../ui/states.tsx';

export type InputFiles = Job['inputFiles'];

/** With neither `stored` nor `error`, it is on its way. */
interface Entry {
  name: string;
  bytes: number;
  stored?: InputFiles[number];
  error?: Error;
  stop?: AbortController;
}

export function readInputFiles(values: FormData): InputFiles | undefined {
  const files = values.getAll('files').map((text) => JSON.parse(text as string) as InputFiles[number]);
  return files.length > 0 ? files : undefined;
}

function findObstacle(entries: Entry[]): string {
  if (entries.some(({ error }) => error)) return 'A file was not uploaded. Remove it, or add it again.';
  return entries.every(({ stored }) => stored) ? '' : 'Wait until the files are uploaded.';
}

/** Uploads each file as it is chosen, and keeps its form from being sent without one. */
export function FilesField({ initial = [] }: { initial?: InputFiles }): ReactNode {
  const id = useId();
  const api = useApi();
  const picker = useRef<HTMLInputElement>(null);
  const [entries, setEntries] = useState<Entry[]>(() => initial.map((stored) => ({ ...stored, stored })));
  const obstacle = findObstacle(entries);
  useEffect(() => picker.current!.setCustomValidity(obstacle), [obstacle]);

  function add(file: File, others: Entry[]): Entry {
    const entry: Entry = { name: file.name, bytes: file.size };
    const names = others.flatMap(({ name, error }) => (error ? [] : name));
    const flaw =
      file.size > LIMITS.fileBytes
        ? `It is over the limit of ${formatBytes(LIMITS.fileBytes)}.`
        : findNamesFlaw([...names, file.name]);
    if (flaw) return { ...entry, error: new Error(flaw) };
    const settle = (outcome: Partial<Entry>): void =>
      setEntries((now) => now.map((each) => (each === entry ? { ...entry, ...outcome } : each)));
    entry.stop = new AbortController();
    api('POST /files', { query: { name: file.name }, file, signal: entry.stop.signal }).then(
      (stored) => settle({ stored }),
      (error: Error) => settle({ error }),
    );
    return entry;
  }

  /** One that is chosen again takes the place of the earlier. */
  function choose(files: File[]): void {
    const isReplaced = ({ name }: Entry): boolean => files.some((file) => file.name === name);
    for (const entry of entries.filter(isReplaced)) entry.stop?.abort();
    const next = entries.filter((entry) => !isReplaced(entry));
    for (const file of files) next.push(add(file, next));
    setEntries(next);
  }

  function remove(entry: Entry): void {
    entry.stop?.abort();
    setEntries(entries.filter((each) => each !== entry));
  }

  return (
    <div className="field">
      <label htmlFor={id}>Files</label>
      {entries.length > 0 && (
        <ul className="job-files stack" aria-live="polite">
          {entries.map((entry) => (
            <li key={entry.name}>
              <div className="heading">
                <div>
                  <bdi>{entry.name}</bdi>{' '}
                  <span className="hint">
                    {entry.stored || entry.error ? formatBytes(entry.bytes) : 'Uploading…'}
                  </span>
                </div>
                <QuietButton type="button" aria-label={`Remove ${entry.name}`} onClick={() => remove(entry)}>
                  Remove
                </QuietButton>
              </div>
              <Problem error={entry.error ?? null} />
              {entry.stored && <input type="hidden" name="files" value={JSON.stringify(entry.stored)} />}
            </li>
          ))}
        </ul>
      )}
      <input
        ref={picker}
        id={id}
        className="file-picker"
        type="file"
        multiple
        aria-describedby={`${id}-hint`}
        onChange={({ target }) => {
          choose([...target.files!]);
          target.value = '';
        }}
      />
      <p id={`${id}-hint`} className="hint">
        The script finds them in $KARMA_INPUT_DIR. Up to {LIMITS.filesPerJob}, of{' '}
        {formatBytes(LIMITS.fileBytes)} each.
      </p>
    </div>
  );
}
