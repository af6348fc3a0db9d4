import { indentJson, type JsonText } from '@karma-rpa/protocol/json-text';
import { DownloadIcon } from '@radix-ui/react-icons';
import { useMemo, useState, type ReactNode } from 'react';
import { QuietButton } from './button.tsx';
import { formatCount } from './format.ts';
import { readableParts } from './readable-json.ts';
import { saveAs } from './save.ts';

/** Laying out all 4 MiB of an output would freeze the tab. */
const SHOWN_LENGTH = 50_000;

export function JsonView({ label, json }: { label: string; json: JsonText }): ReactNode {
  const [asJson, setAsJson] = useState(false);
  const { exact, parts } = useMemo(() => {
    const shown = json.slice(0, SHOWN_LENGTH);
    return { exact: indentJson(shown), parts: readableParts(shown) };
  }, [json]);
  // A string's colour shows where it ends, now that it may hold quotes and line breaks.
  const readable = parts.map((part, at) =>
    at % 2 === 0 || parts[at + 1]?.startsWith(':') ? (
      part
    ) : (
      <span key={at} className="json-string">
        {part}
      </span>
    ),
  );
  return (
    <>
      <pre className="json" tabIndex={0} role="group" aria-label={label}>
        {asJson ? exact : readable}
      </pre>
      {parts.join('') !== exact && (
        <div className="row">
          <div className="segments" role="group" aria-label="Show as">
            <button type="button" aria-pressed={!asJson} onClick={() => setAsJson(false)}>
              Text
            </button>
            <button type="button" aria-pressed={asJson} onClick={() => setAsJson(true)}>
              Exact
            </button>
          </div>
        </div>
      )}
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
