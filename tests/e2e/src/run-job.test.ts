import { JobStatus, TestStack } from '@karma-rpa/testkit';

let stack, workspace;
beforeAll(async () => {
  stack = await TestStack.start({ gateways: 2 });
  workspace = await stack.workspace();
});
afterAll(() => stack?.dispose());

describe.each(['websocket', 'polling'])('on %s', (transport) => {
  test.each([0, 1])('RunJob reaches a machine on gateway %i and brings back its result', async (via) => {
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
