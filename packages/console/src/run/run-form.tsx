import { indentJson, type JsonText } from '@karma-rpa/protocol/json-text';
import { PlayIcon } from '@radix-ui/react-icons';
import { Button } from '@radix-ui/themes';
import { useState, type ReactNode } from 'react';
import { JobOptionFields, readJobOptions } from '../jobs/job-options.tsx';
import { ignoreSecondClick } from '../ui/change-state.tsx';
import { CodeInput, SelectInput, TextInput } from '../ui/fields.tsx';
import { Section } from '../ui/page.tsx';
import { Problem } from '../ui/states.tsx';
import type { RunRequest } from './attempt.ts';
import { fieldsOf, readRawInput, toEntries, toInput, type Entries, type InputField } from './input-fields.ts';

function Entry(props: { field: InputField; value: string; onChange: (value: string) => void }): ReactNode {
  const { kind, label, description, required, options } = props.field;
  const shared = {
    label: required ? label : `${label} (optional)`,
    hint: description,
    required,
    value: props.value,
    onChange: (event: { target: { value: string } }) => props.onChange(event.target.value),
  };
  if (kind === 'choice')
    return <SelectInput {...shared} options={[['', required ? 'Choose…' : 'Not set'], ...options]} />;
  if (kind === 'json') return <CodeInput {...shared} rows={3} placeholder="JSON" />;
  // A number field of the browser's would round a long number, and change it on a turn of the wheel.
  return <TextInput {...shared} placeholder={kind === 'number' ? 'Number' : undefined} />;
}

/** The form's first content: the schema's defaults, or an earlier input. What no form can hold stays JSON. */
function prefill(fields: InputField[] | undefined, input?: JsonText): { entries: Entries; raw?: string } {
  const entries = fields?.map(({ initial }) => initial) ?? [];
  if (!fields) return { entries, raw: input ?? '{}' };
  try {
    return { entries: input === undefined ? entries : toEntries(fields, input) };
  } catch {
    return { entries, raw: input };
  }
}

interface RunFormProps {
  /** Read once, when the form appears. */
  initial?: RunRequest;
  schema: JsonText | null;
  pools: string[];
  locked: boolean;
  submitLabel: string;
  onRun: (request: RunRequest) => void;
}

export function RunForm({ initial, schema, pools, locked, submitLabel, onRun }: RunFormProps): ReactNode {
  // Fixed at first sight: a new manifest must not move what was typed under other names.
  const [fields] = useState(() => fieldsOf(schema));
  const [first] = useState(() => prefill(fields, initial?.input));
  const [entries, setEntries] = useState(first.entries);
  const [raw, setRaw] = useState(first.raw);
  const [problem, setProblem] = useState<Error | null>(null);

  function attempt(step: () => void): void {
    try {
      step();
      setProblem(null);
    } catch (error) {
      setProblem(error as Error);
    }
  }
  const readInput = (): JsonText => (raw === undefined ? toInput(fields!, entries) : readRawInput(raw));
  function showForm(): void {
    setEntries(toEntries(fields!, readInput()));
    setRaw(undefined);
  }

  const modes = (
    <div className="segments" role="group" aria-label="Edit as">
      <button aria-pressed={raw === undefined} onClick={() => raw !== undefined && attempt(showForm)}>
        Form
      </button>
      <button
        aria-pressed={raw !== undefined}
        onClick={() => raw === undefined && attempt(() => setRaw(indentJson(readInput())))}
      >
        JSON
      </button>
    </div>
  );

  return (
    <Section title="Input" actions={fields && modes}>
      <form
        // Enter in a field must not place an order.
        onKeyDown={(event) =>
          event.key === 'Enter' && event.target instanceof HTMLInputElement && event.preventDefault()
        }
        onSubmit={(event) => {
          event.preventDefault();
          const options = readJobOptions(event.currentTarget);
          attempt(() => onRun({ input: readInput(), options }));
        }}
      >
        <fieldset className="stack" disabled={locked}>
          {raw === undefined ? (
            fields!.map((field, index) => (
              <Entry
                key={index}
                field={field}
                value={entries[index]!}
                onChange={(value) => setEntries(entries.with(index, value))}
              />
            ))
          ) : (
            <CodeInput
              label="Input as JSON"
              hint="It is sent exactly as you type it."
              rows={10}
              value={raw}
              onChange={(event) => setRaw(event.target.value)}
            />
          )}
          <JobOptionFields pools={pools} initial={initial?.options} />
          <Problem error={problem} />
          <div className="row">
            <Button onClick={ignoreSecondClick}>
              <PlayIcon aria-hidden /> {submitLabel}
            </Button>
          </div>
        </fieldset>
      </form>
    </Section>
  );
}
