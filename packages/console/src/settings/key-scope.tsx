import type { Client, Item } from '@karma-rpa/api';
import { useState, type ReactNode } from 'react';
import { SLOW_POLL_MS, useLive } from '../api/hooks.ts';
import { CheckInput, FieldsIf, SelectInput } from '../ui/fields.tsx';
import { SearchInput } from '../ui/filters.tsx';
import type { Values } from '../ui/form.tsx';
import { plural } from '../ui/format.ts';
import { CAPABILITY_NAMES, ListInput } from '../ui/list-input.tsx';
import { readList, writeList } from '../ui/list-text.ts';
import { Problem } from '../ui/states.tsx';

/** Null narrows nothing. */
type Scope = Pick<Item<'GET /keys'>, 'clientIds' | 'capabilities'>;

const CLIENT = 'client:';

function ClientPicker(): ReactNode {
  const [search, setSearch] = useState('');
  const [chosen, setChosen] = useState<Client[]>([]);
  const { data, error } = useLive('GET /clients', {
    query: { search: search.trim(), limit: 6 },
    everyMs: SLOW_POLL_MS,
    keepPrevious: true,
  });
  const found = data?.items ?? [];
  const has = (clients: Client[], { id }: Client): boolean => clients.some((each) => each.id === id);
  return (
    <fieldset className="stack close">
      <legend className="unseen">Clients</legend>
      <SearchInput label="Find a client" value={search} onSearch={setSearch} />
      <Problem error={error} />
      {[...chosen.filter((each) => !has(found, each)), ...found].map((client) => (
        <CheckInput
          key={client.id}
          name={CLIENT + client.id}
          label={client.name}
          checked={has(chosen, client)}
          onChange={({ target }) =>
            setChosen(target.checked ? [...chosen, client] : chosen.filter(({ id }) => id !== client.id))
          }
        />
      ))}
    </fieldset>
  );
}

export function ScopeFields(): ReactNode {
  const [reach, setReach] = useState('all');
  return (
    <>
      <SelectInput
        label="Clients"
        name="reach"
        options={{ all: 'All clients', some: 'Only those that I choose' }}
        value={reach}
        onChange={(event) => setReach(event.target.value)}
      />
      <FieldsIf shown={reach === 'some'}>
        <ClientPicker />
      </FieldsIf>
      <ListInput
        label="Capabilities"
        name="capabilities"
        known={CAPABILITY_NAMES}
        hint="Leave it empty for all. An admin key cannot be narrowed."
      />
    </>
  );
}

export function readScope(values: Values): Partial<Scope> {
  const clientIds = Object.keys(values).flatMap((name) =>
    name.startsWith(CLIENT) ? name.slice(CLIENT.length) : [],
  );
  if (values.reach === 'some' && clientIds.length === 0) throw new Error('Choose at least one client.');
  const capabilities = readList(values.capabilities);
  return { ...(clientIds.length > 0 && { clientIds }), ...(capabilities.length > 0 && { capabilities }) };
}

export function describeScope({ clientIds, capabilities }: Scope): string | undefined {
  if (!clientIds && !capabilities) return undefined;
  return `Only ${[capabilities && writeList(capabilities), clientIds && `on ${plural(clientIds.length, 'client')}`].filter(Boolean).join(' ')}`;
}
