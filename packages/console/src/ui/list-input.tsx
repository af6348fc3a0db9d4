import { LIMITS } from '@karma-rpa/protocol/limits';
import { PlusIcon } from '@radix-ui/react-icons';
import { useRef, useState, type ReactNode } from 'react';
import { SLOW_POLL_MS, useLive } from '../api/hooks.ts';
import { QuietButton } from './button.tsx';
import { CodeInput } from './fields.tsx';
import { readList, writeList } from './list-text.ts';
import { hasFailed, Tag } from './states.tsx';

/** A list of the API that takes `search`. */
export interface KnownNames {
  route: 'GET /capability-names' | 'GET /pools';
  /** What is said of a name that it does not have. */
  unknown: string;
}

export const CAPABILITY_NAMES: KnownNames = {
  route: 'GET /capability-names',
  unknown: 'no client publishes it',
};
export const POOL_NAMES: KnownNames = { route: 'GET /pools', unknown: 'new pool' };

const OFFERS = 6;

interface Names {
  names?: string[];
  isComplete: boolean;
  failed: boolean;
}

/** The first page answers every search if it is the only one. */
function useNames(known: KnownNames | undefined, search = ''): Names {
  const route = known?.route ?? 'GET /pools';
  const [limit, everyMs] = [LIMITS.pageSize, SLOW_POLL_MS];
  const first = useLive(route, { query: { limit }, everyMs, enabled: known !== undefined });
  const needsSearch = search !== '' && Boolean(first.data?.nextCursor);
  const found = useLive(route, { query: { limit, search }, everyMs, enabled: needsSearch });
  const query = needsSearch ? found : first;
  return {
    names: query.data?.items.map((item) => ('name' in item ? item.name : item.label)),
    isComplete: query.data?.nextCursor === null,
    failed: hasFailed(query),
  };
}

/** Marks a name only once it is certain that nobody has it. */
export function NameTag({ name, known }: { name: string; known?: KnownNames }): ReactNode {
  const { names, isComplete } = useNames(known, name);
  if (!isComplete || names!.includes(name)) return <Tag tone="plain">{name}</Tag>;
  return (
    <Tag tone="warn">
      <b>{name}</b>: {known!.unknown}
    </Tag>
  );
}

interface ListInputProps {
  label: string;
  /** `readList` reads its value. */
  name: string;
  hint?: string;
  initial?: string[];
  known?: KnownNames;
  required?: boolean;
}

/** Shows the names as it reads them, marks those that are unknown, and offers those that are known. */
export function ListInput({ hint = '', initial = [], known, ...field }: ListInputProps): ReactNode {
  const input = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState(() => writeList(initial));
  const entries = readList(text);
  const last = /[,;\t\n"]\s*$/.test(text) ? '' : (entries.at(-1) ?? '');
  const { names = [], failed } = useNames(known, last);
  const begun = names.includes(last) || initial.includes(last) ? '' : last;
  const offers = names.filter(
    (name) => !entries.includes(name) && name.toLowerCase().includes(begun.toLowerCase()),
  );

  function take(name: string): void {
    setText(`${writeList([...entries.filter((each) => each !== begun), name])}, `);
    input.current!.focus();
  }

  return (
    <div className="stack close">
      <CodeInput
        {...field}
        ref={input}
        rows={2}
        hint={`Separate them with commas or new lines. ${hint}`}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      {entries.length > 0 && (
        <div className="row close names" role="group" aria-label="Read as">
          {entries.map((name) => (
            <NameTag key={name} name={name} known={known} />
          ))}
        </div>
      )}
      {offers.length > 0 && (
        <div className="row close names" role="group" aria-label="Known names">
          {offers.slice(0, OFFERS).map((name) => (
            <QuietButton key={name} size="1" aria-label={`Add ${name}`} onClick={() => take(name)}>
              <PlusIcon aria-hidden /> <span className="clip">{name}</span>
            </QuietButton>
          ))}
          {offers.length > OFFERS && <span className="hint">Type to find more.</span>}
        </div>
      )}
      {failed && <p className="hint">The known names could not be loaded, so check the spelling yourself.</p>}
    </div>
  );
}
