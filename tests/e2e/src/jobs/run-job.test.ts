import { JobStatus, sharedStack } from '@karma-rpa/testkit';
import { TWO_OF_EACH } from './stacks.ts';

const shared = sharedStack(TWO_OF_EACH);

describe.each(['websocket', 'polling'])('on %s', (transport) => {
  test.each([0, 1])('RunJob reaches a machine on gateway %i and brings back its result', async (via) => {
    const { workspace } = shared;
    const machine = await workspace.machine({ via, socket: { transports: [transport] } });

    const job = await workspace
      .caller()
      .runJob({ clientId: machine.clientId, capability: 'echo', inputJson: '{"sku":"A-1"}' });

    expect(job).toMatchObject({
      status: JobStatus.JOB_STATUS_SUCCEEDED,
      success: true,
      outputJson: '{"sku":"A-1"}',
      reason: '',
      mayHaveRun: true,
    });
    expect(machine.offers).toMatchObject([
      { jobId: job.jobId, capabilityName: 'echo', input: { sku: 'A-1' } },
    ]);
  });
});
