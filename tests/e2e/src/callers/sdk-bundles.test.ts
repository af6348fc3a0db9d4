import { randomUUID } from 'node:crypto';
import { Client, credentials, Metadata } from '@grpc/grpc-js';
import { BundleRequest, DispatchServiceService } from '@karma-rpa/rpc/dispatch';
import { GetWorkspaceRequest } from '@karma-rpa/rpc/registry';
import { times } from '../jobs/scene.ts';
import { sharedSdkStack } from './stacks.ts';

const { shared, connect } = sharedSdkStack();

/** Calls that the SDK makes in one turn travel as bundles. */
describe('bundles', () => {
  const roomy = { limits: { maxConcurrentJobs: 1000 } };

  test('600 jobs in one turn, large ones among them, each get their own result', async () => {
    const [{ clientId }, karma] = [await shared.workspace.machine(roomy), connect()];
    const inputOf = (n) => ({ n, filler: 'x'.repeat(n % 100 === 0 ? 900_000 : 0) });

    const outcomes = await times(600, (n) => karma.run({ clientId, capability: 'echo', input: inputOf(n) }));

    expect(outcomes.map(({ output }) => output)).toEqual(outcomes.map((_, n) => inputOf(n)));
  });

  test('a call that fails, waits or is aborted leaves the others of its bundle alone', async () => {
    const [machine, karma] = [await shared.workspace.machine(roomy), connect()];
    const hold = () => karma.dispatch({ clientId: machine.clientId, capability: 'hold' });
    const [quick, slow, unwanted] = await times(3, hold);
    const abort = new AbortController();

    const waits = [quick, slow].map(({ jobId }) => karma.wait(jobId));
    const [unknown, aborted] = [
      karma.wait(randomUUID()),
      karma.wait(unwanted.jobId, { signal: abort.signal }),
    ];

    await expect(unknown).rejects.toMatchObject({ reason: 'job_not_found' });
    abort.abort();
    await expect(aborted).rejects.toMatchObject({ reason: 'aborted' });
    await machine.finish(quick.jobId, { output: 1 });
    expect(await waits[0]).toMatchObject({ output: 1 });
    await machine.finish(slow.jobId, { output: 2 });
    expect(await waits[1]).toMatchObject({ output: 2 });
  });

  function sendBundle(address, path, request) {
    const client = shared.stack.own(new Client(address, credentials.createInsecure()));
    const metadata = new Metadata();
    metadata.set('authorization', `Bearer ${shared.workspace.apiKey}`);
    const { requestSerialize, responseDeserialize } = DispatchServiceService.bundle;
    return client
      .makeServerStreamRequest(
        path,
        requestSerialize,
        responseDeserialize,
        BundleRequest.create(request),
        metadata,
      )
      .toArray();
  }

  test.each([
    ['an unknown method', 'Unheard', [Buffer.alloc(0)]],
    ['a streaming method', 'Bundle', [Buffer.alloc(0)]],
    ['no calls', 'GetJob', []],
    ['too many calls', 'GetJob', Array(257).fill(Buffer.alloc(0))],
    ['bytes that are no request', 'GetJob', [Buffer.from([0x0a, 0x7f])]],
  ])('a bundle with %s is refused', async (_what, method, requests) => {
    const sent = sendBundle(shared.stack.dispatchers[0].grpc, DispatchServiceService.bundle.path, {
      method,
      requests,
    });
    await expect(sent).rejects.toThrow('INVALID_ARGUMENT');
  });

  test('a bundle is no way around the service identity', async () => {
    const requests = [Buffer.from(GetWorkspaceRequest.encode({}).finish())];
    const [path, address] = [
      '/karma.registry.v1.AdminService/Bundle',
      shared.stack.env.KARMA_REGISTRY_ADDRESS,
    ];

    expect(await sendBundle(address, path, { method: 'GetWorkspace', requests })).toMatchObject([
      { answers: [{ reason: 'invalid_service_identity' }] },
    ]);
  });

  test("the SDK's error names its own request, in a bundle or alone", async () => {
    const karma = connect();
    const failure = () => karma.wait(randomUUID()).catch((error) => error);

    const errors = [...(await times(2, failure)), await failure()];

    for (const error of errors)
      expect(error).toMatchObject({ reason: 'job_not_found', requestId: expect.any(String) });
    expect(new Set(errors.map(({ requestId }) => requestId)).size).toBe(3);
  });
});
