import { change } from '../queue/scene.ts';
import { clerk, csv, send } from './scene.ts';

const TARGET = '?pool=erp&capability=invoice';

/** They take and give files, so they stand apart from the other keyed routes. In this order each succeeds. */
export const BATCH_ROUTES = [
  ['POST', `/batches/preview${TARGET}`, 'write', csv('2,acme,1')],
  ['POST', `/batches${TARGET}`, 'write', csv('2,acme,1')],
  ['GET', '/batches', 'read'],
  ['GET', '/batches/:batch', 'read'],
  ['GET', '/batches/:batch/rows', 'read'],
  ['GET', '/batches/:batch/export', 'read'],
  ['POST', '/batches/:batch/pause', 'write'],
  ['POST', '/batches/:batch/resume', 'write'],
  ['POST', '/batches/:batch/cancel', 'write'],
  ['POST', '/batches/:batch/retry', 'write'],
].map(([method, path, needs, file]) => ({ method, path, needs, file }));

export const callBatchRoute = (api, { method, path, file }, { batch }) =>
  api.call(method, path.replace(':batch', batch), file);

/** Gives a workspace a batch that waits. */
export async function furnishBatch(workspace) {
  await change(workspace, await clerk(workspace), { paused: true });
  return { batch: (await send(workspace.api(), csv('1,acme,1'))).data.id };
}
