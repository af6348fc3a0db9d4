import { eventually } from '@karma-rpa/testkit';

/** Makes the workspace's queued jobs look as a restore leaves them: in lanes that another database named and wrote. */
export async function holdQueuedJobs({ stack, workspace }) {
  await stack.sql(
    `WITH jobs AS (
       UPDATE dispatch.jobs SET lane_id = md5(lane_id::text)::uuid WHERE workspace_id = $1 AND status = 'queued'
     )
     UPDATE dispatch.lanes SET id = md5(id::text)::uuid, written_in = 'another' WHERE workspace_id = $1`,
    [workspace.id],
  );
  await eventually(async () => {
    const { items } = await workspace.api().ok('GET', '/jobs?status=queued');
    expect(items.filter(({ needsLook }) => !needsLook)).toEqual([]);
  });
}
