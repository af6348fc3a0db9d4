import type { LiftedBlock } from '@karma-rpa/rpc/fleet';
import { Fault } from '@karma-rpa/runtime';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Change } from '../access/changes.ts';
import { adoptForPools } from '../capabilities/pool-approvals.ts';
import { IS_PAUSED } from '../db/client-state.ts';
import { natural } from '../db/name-order.ts';

/** The labels that a locked client is to have. */
export interface Relabelling {
  id: string;
  labels: string[];
}

const NAMED_BLOCKS = 5;

const RELABELLED = 'json_to_recordset($1) AS new (id uuid, labels text[])';

/** The blocks that would no longer hold, because clients leave the pools that have them. */
function findLiftedBlocks(sql: Sql, relabellings: Relabelling[]): Promise<LiftedBlock[]> {
  return sql(
    `SELECT q.name AS capability, q.label AS pool, count(*) AS clients
     FROM ${RELABELLED} JOIN registry.clients c USING (id)
     JOIN registry.pool_approvals q ON q.workspace_id = c.workspace_id AND q.label = ANY (c.labels) AND q.approval = 'blocked'
     WHERE NOT EXISTS (
         SELECT FROM registry.pool_approvals
         WHERE workspace_id = c.workspace_id AND name = q.name AND label = ANY (new.labels) AND approval = 'blocked')
       AND NOT EXISTS (SELECT FROM registry.approvals WHERE client_id = c.id AND name = q.name AND approval = 'blocked')
     GROUP BY q.name, q.label ORDER BY ${natural('q.name')}, ${natural('q.label')}`,
    [JSON.stringify(relabellings)],
  );
}

function liftsBlocks(blocks: LiftedBlock[]): Fault {
  const named = blocks
    .slice(0, NAMED_BLOCKS)
    .map(({ capability, pool }) => `"${capability}" in the pool "${pool}"`);
  if (blocks.length > NAMED_BLOCKS) named.push(`${blocks.length - NAMED_BLOCKS} more`);
  const message = `Leaving would lift the block of ${named.join(', and of ')}, so nothing was changed. Block it for each client first, or ask to lift blocks (\`liftBlocks\`, \`--lift-blocks\`).`;
  return new Fault('conflict', 'lifts_block', message);
}

/** A block stays, so a client leaves a pool that has one only with `liftBlocks`. Returns the blocks that it lifts. */
export async function relabel(
  { sql, actor }: Change,
  relabellings: Relabelling[],
  { liftBlocks, dryRun }: { liftBlocks: boolean; dryRun?: boolean },
): Promise<LiftedBlock[]> {
  const lifted = await findLiftedBlocks(sql, relabellings);
  if (lifted.length > 0 && !liftBlocks) throw liftsBlocks(lifted);
  if (dryRun) return lifted;
  // Leaving a paused pool ends that pause for the client.
  await sql(
    `UPDATE registry.clients c SET labels = new.labels, resumed_at = CASE WHEN ${IS_PAUSED} THEN now() ELSE resumed_at END
     FROM ${RELABELLED} WHERE c.id = new.id`,
    [JSON.stringify(relabellings)],
  );
  await adoptForPools(sql, actor.workspaceId, [...new Set(relabellings.flatMap(({ labels }) => labels))]);
  return lifted;
}
