import type { Body, CapabilityVersion } from '@karma-rpa/api';
import { LIMITS } from '@karma-rpa/protocol/limits';
import { useState, type ReactNode } from 'react';
import { SLOW_POLL_MS, useLive } from '../api/hooks.ts';
import { CheckInput, SelectInput } from '../ui/fields.tsx';
import { plural } from '../ui/format.ts';
import { Loaded } from '../ui/states.tsx';
import { DECIDE, Forecast } from './bulk-forecast.tsx';
import { DefinitionView, versionName } from './definition.tsx';

const CHOICES = {
  approved: 'Approve one version',
  anyVersion: 'Approve any version',
  blocked: 'Block',
  default: 'Remove their own decision',
};

export type Decision = Omit<Body<typeof DECIDE>, 'clientIds'>;

interface DecisionProps {
  clientIds: string[];
  capability: string;
  /** As they were when the capability was chosen, so that no poll swaps the one that is on show. */
  versions: CapabilityVersion[];
  initialHash?: string;
}

function DecisionFields({ clientIds, capability, initialHash, ...live }: DecisionProps): ReactNode {
  const [versions] = useState(live.versions);
  const [choice, setChoice] = useState<keyof typeof CHOICES>('approved');
  const [hash, setHash] = useState(initialHash);
  const [liftBlocks, setLiftBlocks] = useState(false);
  const version =
    choice === 'approved'
      ? (versions.find((each) => each.definitionHash === hash) ?? versions[0])
      : undefined;
  const decision: Decision = {
    capability,
    approval: choice === 'anyVersion' ? 'approved' : choice,
    anyVersion: choice === 'anyVersion',
    definitionHash: version?.definitionHash,
    liftBlocks,
  };
  return (
    <>
      <SelectInput
        label="Decision"
        options={CHOICES}
        value={choice}
        onChange={({ target }) => setChoice(target.value as typeof choice)}
      />
      {version && versions.length > 1 && (
        <SelectInput
          label="Version"
          options={versions.map((each): [string, string] => [
            each.definitionHash,
            `${versionName(each)}, on ${plural(each.tally.clients, 'client')} of the fleet`,
          ])}
          value={version.definitionHash}
          onChange={({ target }) => setHash(target.value)}
        />
      )}
      {version && <DefinitionView {...version} />}
      {choice !== 'blocked' && (
        <CheckInput
          label="Also lift the clients’ own blocks"
          checked={liftBlocks}
          onChange={({ target }) => setLiftBlocks(target.checked)}
        />
      )}
      <input type="hidden" name="decision" value={JSON.stringify(decision)} />
      <Forecast route={DECIDE} body={{ ...decision, clientIds }} />
    </>
  );
}

interface ApprovalProps {
  clientIds: string[];
  /** Those that the list is filtered by. */
  capability?: string;
  definitionHash?: string;
}

/** Gives its form a `decision`, as JSON, once that is on show. */
export function ApprovalFields({ clientIds, definitionHash, ...filter }: ApprovalProps): ReactNode {
  const [name, setName] = useState(filter.capability ?? '');
  const names = useLive('GET /capability-names', {
    query: { limit: LIMITS.pageSize },
    everyMs: SLOW_POLL_MS,
  });
  const chosen = useLive('GET /capabilities/{name}', {
    params: { name },
    enabled: name !== '',
    until: () => true,
  });
  const options = new Set(
    [...(names.data?.items.map((each) => each.name) ?? []), filter.capability ?? []].flat(),
  );
  return (
    <>
      <SelectInput
        label="Capability"
        required
        options={[['', 'Choose one'], ...[...options].map((each): [string, string] => [each, each])]}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      {name !== '' && (
        <Loaded query={chosen}>
          {({ versions }) =>
            chosen.isFetchedAfterMount && (
              <DecisionFields
                key={name}
                clientIds={clientIds}
                capability={name}
                versions={versions}
                initialHash={definitionHash}
              />
            )
          }
        </Loaded>
      )}
    </>
  );
}
