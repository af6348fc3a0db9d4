import type { JsonText } from '@karma-rpa/protocol/json-text';
import { useImperativeHandle, useState, type ReactNode, type Ref } from 'react';
import { isRefusal } from '../api/client.ts';
import { useLive } from '../api/hooks.ts';
import type { Target } from '../batches/target.tsx';
import { useInputEditor } from '../run/input-editor.tsx';
import { Section } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';

/** Gives the input, or nothing if it is still the saved one. Throws an error that can be shown. */
export type ReadInput = () => JsonText | undefined;

interface EditorProps {
  saved?: JsonText;
  ref: Ref<ReadInput>;
}

function Editor({ schema, saved, ref }: EditorProps & { schema: JsonText | null }): ReactNode {
  const editor = useInputEditor(schema, saved);
  // The form spells the saved input in its own way, or cannot, if the schema has changed.
  const [untouched] = useState(() => {
    try {
      return saved && editor.read();
    } catch {
      return undefined;
    }
  });
  useImperativeHandle(ref, () => () => {
    const input = editor.read();
    return input === untouched ? undefined : input;
  });
  return (
    <Section title="Input" hint="Every job gets the same." actions={editor.modes}>
      {editor.fields}
    </Section>
  );
}

/** It wants a `key` of the capability. The schema is that of the first target, so that another keeps what was typed. */
export function InputSection({ target, ...editor }: EditorProps & { target: Target }): ReactNode {
  const [{ clientId, pool, capability }] = useState(target);
  const once = { until: () => true };
  const ofClient = useLive('GET /clients/{id}', { params: { id: clientId! }, enabled: !!clientId, ...once });
  const ofPool = useLive('GET /capabilities/{name}', {
    params: { name: capability! },
    query: { pool },
    enabled: !clientId,
    ...once,
  });
  const query = clientId ? ofClient : ofPool;
  const versions =
    ofClient.data?.capabilities.filter(({ name }) => name === capability) ??
    ofPool.data?.versions.toSorted((a, b) => b.tally.approved - a.tally.approved);
  if (versions || isRefusal(query.error))
    return <Editor schema={versions?.[0]?.inputSchema?.text ?? null} {...editor} />;
  return (
    <Section title="Input">
      <Loaded<unknown> query={query}>{() => null}</Loaded>
    </Section>
  );
}
