import { MagnifyingGlassIcon } from '@radix-ui/react-icons';
import { TextField } from '@radix-ui/themes';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { navigate, useSearch } from 'wouter/use-browser-location';
import { withQuery, type Filters } from '../links.ts';
import { TextInput } from './fields.tsx';

const read = (search: string): Filters =>
  Object.fromEntries([...new URLSearchParams(search)].filter(([, value]) => value !== ''));

/** Filters rest in the address, so that a view can be shared and survives a reload. */
export function useFilters(): [Filters, (changes: Filters) => void] {
  return [
    read(useSearch()),
    (changes) =>
      navigate(withQuery(location.pathname, { ...read(location.search), ...changes }), { replace: true }),
  ];
}

interface SearchProps {
  label: string;
  value: string | undefined;
  onSearch: (value: string) => void;
  /** For a page's second box, a mere filter, which the / key passes over. */
  isSecondary?: boolean;
  maxLength?: number;
}

/** Searches after a pause in typing. The / key leads here. */
export function SearchInput({
  label,
  value = '',
  onSearch,
  isSecondary,
  maxLength = 200,
}: SearchProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  // Undefined once the address has caught up, after which the address alone decides.
  const [typed, setTyped] = useState<string>();
  const search = useEffectEvent(onSearch);

  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => {
      search(typed);
      setTyped(undefined);
    }, 250);
    return () => clearTimeout(timer);
  }, [typed]);

  useEffect(() => {
    if (isSecondary) return;
    const focus = (event: KeyboardEvent): void => {
      if (event.key !== '/' || (event.target as Element).closest('input, textarea, select, [role=dialog]'))
        return;
      event.preventDefault();
      input.current!.focus();
    };
    addEventListener('keydown', focus);
    return () => removeEventListener('keydown', focus);
  }, [isSecondary]);

  return (
    <div className="search">
      <TextInput
        label={label}
        ref={input}
        hideLabel
        type="search"
        placeholder={label}
        maxLength={maxLength}
        aria-keyshortcuts={isSecondary ? undefined : '/'}
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        value={typed ?? value}
        onChange={(event) => setTyped(event.target.value)}
      >
        {!isSecondary && (
          <TextField.Slot>
            <MagnifyingGlassIcon aria-hidden />
          </TextField.Slot>
        )}
      </TextInput>
    </div>
  );
}
