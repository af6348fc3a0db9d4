// How a Job is read from its row, which every statement calls `j`.
import { JOB_FIELDS } from '@karma-rpa/protocol';
import { FIELD_NAMES, snakeCase } from '../job/fields.ts';
import { BLANK_JOB } from '../job/job.ts';
import { ITS_NEXT_ATTEMPT } from '../job/waiting-for.ts';
import { WAITING_FOR } from './lanes.ts';

const column = (name: string): string => `j.${snakeCase(name)}`;

const LISTED = [
  ...Object.keys(BLANK_JOB).map((name) => `${column(name)} AS "${name}"`),
  ...FIELD_NAMES.map((name) =>
    JOB_FIELDS[name].type === 'text'
      ? `coalesce(${column(name)}, '') AS "${name}"`
      : `${column(name)} AS "${name}"`,
  ),
];

/** Without the outputs: a page of them could be 800 MiB. */
export const LISTED_COLUMNS = `${LISTED.join(', ')},
  j.api_key_id AS "callerId", j.attempt AS "offerNumber",
  CASE WHEN j.status <> 'queued' THEN NULL
    WHEN j.tried_by IS NOT NULL AND j.offer_after > now() AND j.rejections = 0 THEN '${JSON.stringify(ITS_NEXT_ATTEMPT)}'
    ELSE (SELECT ${WAITING_FOR} FROM dispatch.lanes l WHERE l.id = j.lane_id) END AS "waitingFor"`;

export const JOB_COLUMNS = `${LISTED_COLUMNS}, j.output_json AS "outputJson", j.late_output_json AS "lateOutputJson"`;

/** All that a feature with tables of its own may join them to. `version` changes with what a watcher is shown. */
export const JOB_FACTS = `(
  SELECT id, workspace_id, client_id, offered_at IS NOT NULL AS was_offered,
    coalesce(late_at, CASE WHEN has_result THEN ended_at END) AS result_at,
    concat_ws(' ', status, client_id, cancel_requested_at, cardinality(tried_by)) AS version
  FROM dispatch.jobs)`;
