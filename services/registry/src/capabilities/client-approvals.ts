// A client's own decisions. Everything here runs with the clients locked.
import type { ApproveClientsRequest, BulkOutcome } from '@karma-rpa/rpc/fleet';
import type { SetApprovalRequest, SetApprovalResponse } from '@karma-rpa/rpc/registry';
import { withoutNulls, type Sql } from '@karma-rpa/runtime/postgres';
import type { Change } from '../access/changes.ts';
import { auditEach } from '../audit/store.ts';
import { DECIDING_POOL, IS_APPROVED, POOL_DECISIONS } from './approval-rule.ts';
import { adoptPublished, forgetDefinition } from './approved-definitions.ts';
import { definitionChanged, onlyDefinition } from './seen-definition.ts';

type Decision = Omit<SetApprovalRequest, 'clientId'>;

/** The clients $1 with the capability $2, whether or not they publish it. */
const SUBJECTS = `
  FROM registry.clients c
  JOIN registry.workspaces w ON w.id = c.workspace_id
  CROSS JOIN LATERAL (
    SELECT $2::text AS name, (SELECT definition_hash FROM registry.capabilities WHERE client_id = c.id AND name = $2)
  ) p
  LEFT JOIN registry.approvals a ON a.client_id = c.id AND a.name = p.name
  WHERE c.id = ANY ($1)`;

interface Standing {
  id: string;
  /** Null if it is not published. */
  definitionHash: string | null;
  approval: string;
  anyVersion: boolean;
  changed: boolean;
  blockedByPool: boolean;
}

function readStandings(sql: Sql, clientIds: string[], capability: string): Promise<Standing[]> {
  return sql(
    `SELECT c.id, p.definition_hash AS "definitionHash", coalesce(a.approval, 'default') AS approval,
       coalesce(a.any_version, false) AS "anyVersion",
       (SELECT changed FROM registry.approved_definitions WHERE client_id = c.id AND name = $2) IS TRUE AS changed,
       EXISTS (SELECT ${POOL_DECISIONS} AND q.approval = 'blocked') AS "blockedByPool"
     ${SUBJECTS}`,
    [clientIds, capability],
  );
}

async function store(change: Change, clientIds: string[], decision: Decision): Promise<void> {
  const { sql } = change;
  const { capability, approval, anyVersion, definitionHash } = decision;
  const details = { capability, approval, anyVersion: anyVersion || undefined, definitionHash };
  await auditEach(change, 'approval.set', clientIds, () => details);
  await forgetDefinition(sql, clientIds, capability);
  await sql('DELETE FROM registry.approvals WHERE client_id = ANY ($1) AND name = $2', [
    clientIds,
    capability,
  ]);
  if (approval === 'default') return;
  await sql(
    'INSERT INTO registry.approvals (client_id, name, approval, any_version) SELECT unnest($1::uuid[]), $2, $3, $4',
    [clientIds, capability, approval, anyVersion],
  );
  await adoptPublished(sql, clientIds, capability);
}

/** The name need not be published: an admin can decide before the machine first connects. */
export async function decideForClient(
  change: Change,
  clientId: string,
  decision: Decision,
): Promise<SetApprovalResponse> {
  const { sql } = change;
  // A block must land whatever the machine publishes meanwhile.
  const seen = decision.approval === 'approved' ? decision.definitionHash : undefined;
  if (seen !== undefined) {
    const [standing] = await readStandings(sql, [clientId], decision.capability);
    if (standing!.definitionHash !== seen) throw definitionChanged();
  }
  await store(change, [clientId], { ...decision, definitionHash: seen });
  const [outcome] = await sql<SetApprovalResponse>(
    `SELECT ${IS_APPROVED} AS approved, ${DECIDING_POOL} AS "decidingPool" ${SUBJECTS}`,
    [[clientId], decision.capability],
  );
  return withoutNulls(outcome!);
}

/** Undefined if the decision is not about one definition. */
function definitionMeant(
  { approval, anyVersion, definitionHash }: Decision,
  all: Standing[],
): string | undefined {
  if (approval !== 'approved' || (anyVersion && definitionHash === undefined)) return undefined;
  const published = [...new Set(all.flatMap((each) => each.definitionHash ?? []))];
  if (definitionHash === undefined) return onlyDefinition(published);
  if (!published.includes(definitionHash)) throw definitionChanged();
  return definitionHash;
}

/** Unlike the act on one client, it leaves a block that the admin may not know of, unless asked to lift it. */
export async function decideForClients(
  change: Change,
  clientIds: string[],
  request: ApproveClientsRequest,
): Promise<Partial<BulkOutcome>> {
  const { capability, approval, anyVersion, liftBlocks, dryRun } = request;
  const all = await readStandings(change.sql, clientIds, capability);
  const definitionHash = definitionMeant(request, all);
  const meant = all.filter((each) => definitionHash === undefined || each.definitionHash === definitionHash);
  const free = meant.filter((each) => each.approval !== 'blocked' || approval === 'blocked' || liftBlocks);
  const changedIds = free
    .filter((each) => each.approval !== approval || each.anyVersion !== anyVersion || each.changed)
    .map(({ id }) => id);
  if (!dryRun) await store(change, changedIds, { capability, approval, anyVersion, definitionHash });
  return {
    changedIds,
    unchanged: free.length - changedIds.length,
    definitionHash,
    otherDefinition: all.length - meant.length,
    keptBlocks: meant.length - free.length,
    blockedByPool: approval === 'blocked' ? 0 : free.filter((each) => each.blockedByPool).length,
  };
}
