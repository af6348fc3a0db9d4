import { LIMITS } from '@karma-rpa/protocol/limits';
import type { ReactNode } from 'react';
import { SLOW_POLL_MS, useLive } from '../api/hooks.ts';
import { SelectInput } from '../ui/fields.tsx';
import { usePoolOptions } from '../ui/pool-options.ts';
import { Problem } from '../ui/states.tsx';

export interface Target {
  pool?: string;
  clientId?: string;
  capability?: string;
}

type Options = [value: string, label: string][];

const PAGE = { query: { limit: LIMITS.pageSize }, everyMs: SLOW_POLL_MS };

export function TargetFields({
  target,
  onChange,
}: {
  target: Target;
  onChange: (to: Target) => void;
}): ReactNode {
  const { pool, clientId, capability } = target;
  const pools = usePoolOptions(pool);
  const clients = useLive('GET /clients', PAGE);
  const client = useLive('GET /clients/{id}', {
    params: { id: clientId! },
    enabled: !!clientId,
    everyMs: SLOW_POLL_MS,
  });
  const published = useLive('GET /capabilities', {
    ...PAGE,
    query: { ...PAGE.query, pool },
    enabled: !clientId,
  });

  const machines = new Map(clients.data?.items.map(({ id, name }) => [id, name]));
  if (clientId) machines.set(clientId, client.data?.name ?? machines.get(clientId) ?? clientId);
  const places: Options = [
    ...pools.map(([label]): Options[number] => [`pool:${label}`, `Pool ${label}`]),
    ...[...machines].map(([id, name]): Options[number] => [`clientId:${id}`, name]),
  ];
  const offered = (clientId ? client.data?.capabilities : published.data?.items) ?? [];
  const names = new Set([...offered.map(({ name }) => name), ...(capability ? [capability] : [])]);

  return (
    <>
      <div className="pair">
        <SelectInput
          label="Runs on"
          options={[['', 'Choose a pool or a client'], ...places]}
          value={clientId ? `clientId:${clientId}` : pool ? `pool:${pool}` : ''}
          onChange={({ target: { value } }) => {
            const [, kind = 'pool', place] = /^(\w+):(.*)$/s.exec(value) ?? [];
            onChange({ pool: undefined, clientId: undefined, [kind]: place });
          }}
        />
        <SelectInput
          label="Capability"
          options={[['', 'Choose a capability'], ...[...names].map((name): Options[number] => [name, name])]}
          value={capability ?? ''}
          onChange={({ target: { value } }) => onChange({ capability: value })}
        />
      </div>
      <Problem error={clients.error ?? client.error ?? published.error} />
    </>
  );
}
