/** Inserts ended jobs. Each column is SQL over `n`, which counts from 1. */
export function seedJobs({ stack, workspace }, clientId, count, overrides = {}) {
  const columns = {
    ...{ id: 'gen_random_uuid()', workspace_id: '$1', api_key_id: '$1', client_id: '$2', number: 'n' },
    ...{ credential_id: '$1', gateway_id: "''", connection_id: '$1', fence: '1' },
    ...{
      capability: "'echo'",
      input_json: "'{}'",
      status: "'succeeded'",
      has_result: 'true',
      holds_slot: 'false',
    },
    ...{ created_at: 'now()', ended_at: 'now()', ack_deadline: 'now()', silence_deadline: 'now()' },
    offered_at: overrides.created_at ?? 'now()',
    ...overrides,
  };
  return stack.sql(
    `INSERT INTO dispatch.jobs (${Object.keys(columns)}) SELECT ${Object.values(columns)} FROM generate_series(1, $3) n`,
    [workspace.id, clientId, count],
  );
}

/** The figures count a job at the time that it ends, so they miss one that was seeded with an earlier time. */
export function recountFigures(stack) {
  return stack.sql(
    'TRUNCATE dispatch.figure_progress, dispatch.job_figures, dispatch.client_figures, dispatch.error_figures',
  );
}
