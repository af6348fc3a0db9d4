// What only the registry knows about the clients that hold slots. Asking, rather than being told, cannot miss a job that
// raced the news.
import type { Calls } from '@karma-rpa/rpc';
import type { ClusterServiceService } from '@karma-rpa/rpc/registry';
import { readClientsInDoubt, readCredentialsInUse, readReleasedJobs } from '../db/live-jobs.ts';
import type { JobWriter } from '../lifecycle/lifecycle.ts';
import { endNotRunning, endRevoked, releaseSlotsOfEnded } from '../lifecycle/slots.ts';

type Registry = Calls<ClusterServiceService>;

/** Ends the open jobs of credentials that were revoked, reissued or deleted. */
export async function endJobsOfRevoked(writer: JobWriter, registry: Registry): Promise<void> {
  const credentialIds = await readCredentialsInUse(writer.sql);
  if (credentialIds.length === 0) return;
  await endRevoked(writer, (await registry.findEndedCredentials({ credentialIds })).credentialIds);
}

/** A deleted client can never report, so its slots and seats would be held for nobody. */
export async function freeSlotsOfDeleted(writer: JobWriter, registry: Registry): Promise<void> {
  const clientIds = await readClientsInDoubt(writer.sql);
  if (clientIds.length === 0) return;
  await releaseSlotsOfEnded(writer, (await registry.findDeletedClients({ clientIds })).clientIds);
}

/** An admin has said that its machine no longer runs the job. Once the machine is back on a new connection, it ends. */
export async function endReleasedJobs(writer: JobWriter, registry: Registry): Promise<void> {
  const released = await readReleasedJobs(writer.sql);
  if (released.length === 0) return;
  const { routes } = await registry.findRoutes({ clientIds: released.map(({ clientId }) => clientId) });
  await endNotRunning(
    writer,
    released.filter(({ clientId, fence }) => (routes[clientId]?.fence ?? 0) > fence),
  );
}
