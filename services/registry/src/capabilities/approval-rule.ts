// Whether a capability may run on a client. Of the client's own decision and those of its pools:
//   1. any block refuses it;
//   2. otherwise any approval that covers the published definition lets it run;
//   3. otherwise the workspace's default applies.
// So the order in which decisions were made never counts, and only removing a block lifts it.
// All of this is SQL over a client `c`, its workspace `w`, a capability `p` and its approval `a`, which may be missing.

/** Gives `c` the other three. */
export const JOIN_CAPABILITIES = `
  JOIN registry.workspaces w ON w.id = c.workspace_id
  JOIN registry.capabilities p ON p.client_id = c.id
  LEFT JOIN registry.approvals a ON a.client_id = c.id AND a.name = p.name`;

/** What the client's pools have decided, as `q`. */
export const POOL_DECISIONS = `
  FROM registry.pool_approvals q WHERE q.workspace_id = c.workspace_id AND q.name = p.name AND q.label = ANY (c.labels)`;

/** Whether a pool's approval `q` is for what the client publishes, or has followed its upgrade to that. */
export const COVERS = `(p.definition_hash = ANY (q.definition_hashes) OR p.definition_hash = (
  SELECT u.definition_hash FROM registry.pool_upgrades u WHERE (u.client_id, u.name, u.label) = (c.id, q.name, q.label)))`;

const APPLYING = `${POOL_DECISIONS} AND (q.approval = 'blocked' OR q.any_version OR ${COVERS})`;

const OWN = 'CASE WHEN NOT a.lapsed THEN a.approval END';

/** Null if nothing applies. `blocked` sorts after `approved`. A client without labels costs no look at pools. */
export const DECISION = `greatest(${OWN}, CASE WHEN c.labels <> '{}' THEN (SELECT max(q.approval) ${APPLYING}) END)`;

/** `approved`, `blocked`, or `awaiting` where only the default refuses it. */
export const STATE = `coalesce(${DECISION}, nullif(w.default_approval, 'blocked'), 'awaiting')`;

export const IS_APPROVED = `${STATE} = 'approved'`;

/** The pool whose decision counts, unless the client's own says the same. */
export const DECIDING_POOL = `(
  SELECT q.label ${APPLYING} AND q.approval > coalesce(${OWN}, '') ORDER BY q.approval DESC, q.label LIMIT 1)`;

export const DECIDED_BY = `CASE WHEN ${DECIDING_POOL} IS NOT NULL THEN 'pool'
  WHEN ${OWN} IS NOT NULL THEN 'client' ELSE 'default' END`;

/** Over rows with a `state`: a Tally, as JSON. */
export const COUNT_STATES = `json_build_object('clients', count(state), ${['approved', 'blocked', 'awaiting']
  .map((state) => `'${state}', count(*) FILTER (WHERE state = '${state}')`)
  .join(', ')}) AS tally`;
