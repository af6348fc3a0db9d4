import { Machine, type Identity } from 'karma-rpa-client';
import { noteOffline, now, type CopyRecord, type Run } from '../records.ts';
import { CAPABILITIES, work, type Task } from './work.ts';

/** Starts our client, and returns the way to stop it. */
export function startOurProgram(identity: Identity, copy: CopyRecord, runs: Run[]): () => unknown {
  const { clientId } = identity;
  const machine = new Machine({
    identity,
    // Copies of one credential share this process, and no fault kills it.
    stateDir: false,
    fingerprint: { hostname: clientId },
    capabilities: CAPABILITIES.map((capability) => ({
      name: capability,
      run(input, context) {
        const task = input as Task;
        // A signal costs something to make, and most jobs take no time.
        const signal = task.durationMs > 0 ? context.signal : undefined;
        return work(runs, { clientId, jobId: context.jobId, capability }, task, { signal });
      },
    })),
  });
  machine.on('online', () => (copy.online = true));
  machine.on('offline', () => noteOffline(copy, 'offline'));
  machine.on('revoked', () => (copy.revokedAt ??= now()));
  void machine.start();
  return () => machine.stop();
}
