import { indentJson, type JsonText } from '@karma-rpa/protocol/json-text';
import { DownloadIcon } from '@radix-ui/react-icons';
import { useMemo, type ReactNode } from 'react';
import { QuietButton } from './button.tsx';
import { formatCount } from './format.ts';
import { saveAs } from './save.ts';

/** Laying out all 4 MiB of an output would freeze the tab. */
const SHOWN_LENGTH = 50_000;

export function JsonView({ label, json }: { label: string; json: JsonText }): ReactNode {
  const shown = useMemo(() => indentJson(json.slice(0, SHOWN_LENGTH)), [json]);
  return (
    <>
      <pre className="json" tabIndex={0} role="group" aria-label={label}>
        {shown}
      </pre>
      {json.length > SHOWN_LENGTH && (
        <div className="row">
          <QuietButton
            onClick={() =>
              saveAs(`${label.toLowerCase()}.json`, new Blob([json], { type: 'application/json' }))
            }
          >
            <DownloadIcon aria-hidden /> Download all
          </QuietButton>
          <span className="hint">
            These are the first {formatCount(SHOWN_LENGTH)} of {formatCount(json.length)} characters.
          </span>
        </div>
      )}
    </>
  );
}
