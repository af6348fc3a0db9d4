// Capabilities across the fleet.
import type {
  CapabilitySummary,
  CapabilityVersion,
  FleetCapability,
  PoolDecision,
  Tally,
} from '@karma-rpa/api';
import { definitionFields } from './capability-view.ts';
import { brief, fields, table } from './terminal.ts';

export const describeTally = ({ clients, approved, blocked, awaiting }: Tally): string =>
  `${clients}: ${approved} approved, ${blocked} blocked, ${awaiting} awaiting a decision`;

const countsOf = ({ clients, approved, blocked, awaiting }: Tally): number[] => [
  clients,
  approved,
  blocked,
  awaiting,
];
const COUNTS = ['CLIENTS', 'APPROVED', 'BLOCKED', 'AWAITING'];

export function summaryTable(capabilities: CapabilitySummary[]): string {
  const rows = capabilities.map(
    ({ name, tally, versionCount, pools, approvingPools, blockingPools, ...rest }) => {
      const decisions = [
        ...blockingPools.map((pool) => `blocked for ${pool}`),
        ...approvingPools.map((pool) => `approved for ${pool}`),
        ...(rest.unpublishedApprovals > 0 ? [`${rest.unpublishedApprovals} where it is not published`] : []),
      ];
      return [
        name,
        versionCount,
        ...countsOf(tally),
        brief(pools.join(', '), 30) || null,
        brief(decisions.join(', ')) || null,
      ];
    },
  );
  return table(['CAPABILITY', 'VERSIONS', ...COUNTS, 'POOLS', 'DECISIONS'], rows, 'No capabilities.');
}

export function describeVersion(version: CapabilityVersion): string {
  const { definitionHash, tally, clients, pools } = version;
  const more = tally.clients > clients.length ? ` and ${tally.clients - clients.length} more` : '';
  return fields({
    Definition: definitionHash,
    ...definitionFields(version),
    Clients: describeTally(tally),
    'Offered by': clients.map(({ name }) => brief(name, 40)).join(', ') + more,
    Pools: pools.join(', ') || null,
  });
}

export function describeDecision({
  approval,
  anyVersion,
  definitionHashes: { length },
}: PoolDecision): string {
  if (approval !== 'approved') return approval === 'default' ? 'none' : approval;
  if (anyVersion) return 'approved (any version)';
  if (length === 0) return 'approved (the first definition that is published)';
  return length === 1 ? 'approved' : `approved (${length} definitions)`;
}

export function describeFleetCapability(capability: FleetCapability): string {
  const { name, tally, versionCount, versions, pools, unpublished } = capability;
  const hidden = versionCount - versions.length;
  const decisions = unpublished.map((each) => [each.clientId, brief(each.clientName, 40), each.approval]);
  return [
    fields({ Capability: name, Clients: describeTally(tally), Versions: versionCount }),
    ...versions.map(describeVersion),
    hidden > 0 && `Not shown: ${hidden} more.`,
    table(
      ['POOL', 'DECISION', ...COUNTS],
      pools.map((pool) => [pool.label, describeDecision(pool), ...countsOf(pool.tally)]),
      '',
    ),
    decisions.length > 0 &&
      `Decided where it is not published:\n${table(['CLIENT', 'NAME', 'DECISION'], decisions, '')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
