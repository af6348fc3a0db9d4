import { indentJson, type JsonText } from '@karma-rpa/protocol/json-text';
import { useState, type ReactNode } from 'react';
import { CodeInput } from '../ui/fields.tsx';
import { Problem } from '../ui/states.tsx';
import { EntryFields } from './entry-fields.tsx';
import {
  formOf,
  newEntries,
  readRawInput,
  toEntries,
  toInput,
  type Entry,
  type InputField,
} from './input-fields.ts';

interface Content {
  entries: Entry[];
  /** Set while the input is edited as JSON. */
  raw?: string;
  /** Why the other view could not be shown. */
  problem?: Error;
}

export interface InputEditor {
  /** The switch between the form and JSON, if there is a form. */
  modes: ReactNode;
  fields: ReactNode;
  /** Throws an error that can be shown. */
  read(): JsonText;
}

/** The schema's defaults, or an earlier input. What no form can hold stays JSON. */
function prefill(form: InputField | undefined, input?: JsonText): Content {
  if (!form) return { entries: [], raw: input ?? '{}' };
  try {
    return { entries: input === undefined ? newEntries(form) : toEntries(form, input) };
  } catch {
    return { entries: [], raw: input };
  }
}

/** Both arguments are read once: a new manifest must not move what was typed under other names. */
export function useInputEditor(schema: JsonText | null, initial?: JsonText): InputEditor {
  const [form] = useState(() => formOf(schema));
  const [{ entries, raw, problem }, setContent] = useState(() => prefill(form, initial));
  const read = (): JsonText => (raw === undefined ? toInput(form!, entries) : readRawInput(raw));

  function show(asJson: boolean): void {
    if (asJson === (raw !== undefined)) return;
    try {
      setContent(asJson ? { entries, raw: indentJson(read()) } : { entries: toEntries(form!, read()) });
    } catch (error) {
      setContent({ entries, raw, problem: error as Error });
    }
  }

  return {
    read,
    modes: form && (
      <div className="segments" role="group" aria-label="Edit as">
        <button type="button" aria-pressed={raw === undefined} onClick={() => show(false)}>
          Form
        </button>
        <button type="button" aria-pressed={raw !== undefined} onClick={() => show(true)}>
          JSON
        </button>
      </div>
    ),
    fields: (
      <>
        <Problem error={problem ?? null} />
        {raw === undefined ? (
          <EntryFields field={form!} value={entries} onChange={(next) => setContent({ entries: next })} />
        ) : (
          <CodeInput
            label="Input as JSON"
            hint="It is sent exactly as you type it."
            rows={10}
            value={raw}
            onChange={(event) => setContent({ entries, raw: event.target.value })}
          />
        )}
      </>
    ),
  };
}
