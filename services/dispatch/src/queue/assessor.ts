import type { EndReason } from '@karma-rpa/protocol';
import { isInScope } from '@karma-rpa/rpc';
import type { ClientPolicy, Resolution } from '@karma-rpa/rpc/registry';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Claim } from '../admission/ledger.ts';
import type { Policy } from '../admission/policy.ts';
import type { Prospects } from '../admission/prospects.ts';
import { isRefusal, type Refusal } from '../admission/request.ts';
import type { QueueEnding } from './job-store.ts';
import { readLanes, type CountedLane } from './lane-store.ts';
import { MEMBERS_TIMEOUT_MS, wantedBy, type Members } from './member-search.ts';

/** All that a lane which names its client ever avoids. */
const FLAWED_SCHEMA: Refusal = {
  reason: 'invalid_input',
  error: "The input meets a flaw in the capability's new schema. Correct the schema on the machine.",
};

function ending(reason: EndReason, why: string): QueueEnding {
  return { reason, error: `${why} It did not run.` };
}

/** Only a person's act ends a lane. It outwaits whatever else stands in its way. */
function findEnding({ pool }: CountedLane, resolution: Resolution | undefined): QueueEnding | undefined {
  if (!resolution)
    return ending('caller_revoked', 'The API key or user that queued the job may no longer run jobs.');
  const [client] = resolution.clients;
  if (pool) return undefined;
  if (!client) return ending('client_not_found', 'The client was deleted while the job was queued.');
  if (!client.blocked) return undefined;
  return ending('capability_not_approved', 'An admin blocked the capability while the job was queued.');
}

/** With none of the last three, it is a pool's lane for which none of the members that were looked at will do. */
export interface AssessedLane extends CountedLane {
  /** Of its caller, and of its client if it names one. */
  resolution?: Resolution;
  /** Where its jobs may go now. */
  claim?: Claim;
  /** Why they must wait. */
  obstacle?: Refusal;
  /** Why they never will go. */
  ending?: QueueEnding;
}

interface Publisher {
  pools: string[];
  client: ClientPolicy;
}

/** Holds lanes against the policy of this moment. A pool's lane is held against a few of its members, never all. */
export class Assessor {
  constructor(
    private readonly sql: Sql,
    private readonly registry: Members,
    private readonly policy: Policy,
    private readonly prospects: Prospects,
  ) {}

  /** The members are `clientIds`, and the clients that lanes name, lest those lanes overtake a pool's. */
  async assess(lanes: CountedLane[], clientIds: string[]): Promise<AssessedLane[]> {
    return this.placeOnMembers(await this.resolve(lanes), clientIds);
  }

  /**
   * For lanes that were read for some clients only. A pool's job may take a slot of any member, and a seat is wanted
   * on every client, so the lanes that compete for those are added, lest they be overtaken. `findMembers` may name
   * further members for a pool's lane.
   */
  async assessWithRivals(
    workspaceId: string,
    lanes: CountedLane[],
    readFor: string[],
    findMembers: (lane: AssessedLane) => Promise<string[]>,
  ): Promise<AssessedLane[]> {
    const known = new Map<string, AssessedLane>();
    const [clientIds, capabilities] = [new Set(readFor), new Set<string>()];
    for (let fresh = lanes; ;) {
      const reach = clientIds.size + capabilities.size;
      for (const lane of await this.resolve(fresh)) {
        known.set(lane.id, lane);
        if (lane.claim) clientIds.add(lane.clientId);
        const resource = lane.claim || lane.pool ? lane.resolution?.resource : undefined;
        for (const capability of resource?.capabilities ?? []) capabilities.add(capability);
        if (lane.pool) for (const clientId of await findMembers(lane)) clientIds.add(clientId);
      }
      if (clientIds.size + capabilities.size === reach)
        return this.placeOnMembers([...known.values()], [...clientIds]);
      const rivals = await readLanes(this.sql, workspaceId, [...clientIds], [...capabilities]);
      fresh = rivals.filter(({ id, held }) => !held && !known.has(id));
    }
  }

  private resolve(lanes: CountedLane[]): Promise<AssessedLane[]> {
    return Promise.all(
      lanes.map(async (lane) => {
        const resolution = await this.policy.resolveAgain({ ...lane, pool: '' });
        const assessed: AssessedLane = { ...lane, resolution, ending: findEnding(lane, resolution) };
        if (assessed.ending || lane.pool) return assessed;
        const verdict = this.prospects.ofJob(lane, resolution!, lane.avoid) ?? FLAWED_SCHEMA;
        return Object.assign(assessed, isRefusal(verdict) ? { obstacle: verdict } : { claim: verdict });
      }),
    );
  }

  private async placeOnMembers(lanes: AssessedLane[], clientIds: string[]): Promise<AssessedLane[]> {
    const pooled = lanes.filter((lane) => lane.pool && !lane.ending);
    const names = [...new Set([...clientIds, ...lanes.flatMap((lane) => (lane.claim ? lane.clientId : []))])];
    if (pooled.length === 0 || names.length === 0) return lanes;
    const { members } = await this.registry.listAvailableMembers(
      { ...wantedBy(pooled), clientIds: { names } },
      { timeoutMs: MEMBERS_TIMEOUT_MS },
    );

    const publishers = new Map(pooled.map(({ capability }) => [capability, [] as Publisher[]]));
    for (const { client, pools, capabilities, schemaHashes, revisions } of members) {
      // Capabilities with one schema and revision share a policy, so that it is not copied for each lane.
      const shared = new Map<string, Publisher>();
      capabilities.forEach((capability, at) => {
        const [inputSchemaHash, revision] = [schemaHashes[at]!, revisions[at]!];
        const key = `${inputSchemaHash} ${revision}`;
        if (!shared.has(key)) shared.set(key, { pools, client: { ...client!, inputSchemaHash, revision } });
        publishers.get(capability)!.push(shared.get(key)!);
      });
    }
    for (const lane of pooled) {
      const { pool, capability, avoid } = lane;
      const resolution = lane.resolution!;
      const clients = publishers
        .get(capability)!
        .filter(
          ({ pools, client: { clientId } }) =>
            pools.includes(pool) && isInScope(resolution.scope, { clientId, capability }),
        )
        .map(({ client }) => client);
      const verdict = this.prospects.ofJob(lane, { ...resolution, clients }, avoid);
      if (verdict && !isRefusal(verdict)) lane.claim = verdict;
    }
    return lanes;
  }
}
