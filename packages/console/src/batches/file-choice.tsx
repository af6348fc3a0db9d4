import { SHEET_LIMITS } from '@karma-rpa/sheets/limits';
import { FileTextIcon, UploadIcon } from '@radix-ui/react-icons';
import { useState, type ReactNode } from 'react';
import { formatBytes, formatCount } from '../ui/format.ts';
import { Notice } from '../ui/states.tsx';

const LIMIT = `${SHEET_LIMITS.fileBytes / 1024 ** 2} MiB`;

/** Takes a copy, so that what runs is what the preview showed, whatever is saved over the file meanwhile. */
export function FileChoice({ file, onChoose }: { file?: File; onChoose: (file?: File) => void }): ReactNode {
  const [problem, setProblem] = useState<string>();

  async function take(input: HTMLInputElement): Promise<void> {
    const chosen = input.files?.[0];
    if (!chosen) return;
    const isTooLarge = chosen.size > SHEET_LIMITS.fileBytes;
    const bytes = isTooLarge ? undefined : await chosen.arrayBuffer().catch(() => undefined);
    // Otherwise choosing the same file again, once it is corrected, would be no change.
    input.value = '';
    const trouble = isTooLarge ? `is over the limit of ${LIMIT}. Split it into several.` : 'cannot be read.';
    setProblem(bytes ? undefined : `${chosen.name} ${trouble}`);
    onChoose(bytes && new File([bytes], chosen.name));
  }

  return (
    <>
      <div className="file-choice">
        {file ? <FileTextIcon aria-hidden /> : <UploadIcon aria-hidden />}
        <div>
          <strong>{file?.name ?? 'Choose a file, or drop it here'}</strong>
          <p className="hint">
            {file
              ? `${formatBytes(file.size)}. Click here to choose another, or this one again once it is corrected.`
              : `Excel (.xlsx), CSV or JSON lines, up to ${formatCount(SHEET_LIMITS.rows)} rows and ${LIMIT}.`}
          </p>
        </div>
        <input type="file" aria-label="File" title="" onChange={({ target }) => void take(target)} />
      </div>
      {problem && <Notice tone="bad">{problem}</Notice>}
    </>
  );
}
