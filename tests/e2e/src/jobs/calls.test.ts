import { randomUUID } from 'node:crypto';
import { Client, credentials, Metadata, status as code } from '@grpc/grpc-js';
import { DispatchServiceService, RunJobRequest } from '@karma-rpa/rpc/dispatch';
import { Caller, sharedStack } from '@karma-rpa/testkit';
import { callersWait, FAILED, job, RUNNING, SUCCEEDED, TIMED_OUT, times } from './scene.ts';
import { ONE_OF_EACH } from './stacks.ts';

const shared = sharedStack(ONE_OF_EACH);
let stack, workspace, caller;
beforeEach(() => {
  ({ stack, workspace } = shared);
  caller = workspace.caller();
});

test('DispatchJob returns once the machine accepts, and GetJob follows the job to its end', async () => {
  const machine = await workspace.machine();

  const started = await caller.dispatchJob(job(machine, 'hold'));
  expect(started).toMatchObject({ status: RUNNING, mayHaveRun: true, holdsSlot: true, endedAt: undefined });
  expect(await caller.getJob(started.jobId)).toEqual(started);
  expect(machine.offers[0].input).toEqual({});

  await machine.finish(started.jobId, { output: { po: 1 } });
  const ended = await caller.getJob(started.jobId.toUpperCase());
  expect(ended).toMatchObject({ status: SUCCEEDED, outputJson: '{"po":1}', holdsSlot: false });
});

test('POST /jobs without maxWaitSeconds answers 202 once the machine accepts', async () => {
  const machine = await workspace.machine();

  const answer = await workspace.api().call('POST', '/jobs', job(machine, 'hold'));

  expect(answer).toMatchObject({ status: 202, data: { status: 'running', mayHaveRun: true } });
});

test('Max Wait ends a job by the clock', async () => {
  const machine = await workspace.machine();

  const ended = await caller.runJob(job(machine, 'hold', { maxWaitSeconds: 1 }));

  expect(ended).toMatchObject({ status: TIMED_OUT, reason: 'wait_timeout' });
  expect(ended.endedAt - ended.createdAt).toBeGreaterThanOrEqual(1000);
});

test('WaitJob settles nothing', async () => {
  const machine = await workspace.machine();
  const { jobId } = await caller.dispatchJob(job(machine, 'hold'));

  expect(await caller.waitJob(jobId, 1)).toMatchObject({ status: RUNNING });

  await machine.finish(jobId);
  expect(await caller.waitJob(jobId, 600)).toMatchObject({ status: SUCCEEDED, lateResult: undefined });
});

test('a caller that hangs up changes nothing about its job', async () => {
  const machine = await workspace.machine();
  const client = stack.own(new Client(stack.dispatchers[0].grpc, credentials.createInsecure()));
  const { path, requestSerialize, responseDeserialize } = DispatchServiceService.runJob;
  const metadata = new Metadata();
  metadata.set('authorization', `Bearer ${workspace.apiKey}`);
  const request = RunJobRequest.create(job(machine, 'hold'));
  const call = client.makeUnaryRequest(
    path,
    requestSerialize,
    responseDeserialize,
    request,
    metadata,
    () => {},
  );
  const { jobId } = await machine.offer();

  call.cancel();
  await callersWait(stack.dispatchers[0], 0);

  expect(await caller.getJob(jobId)).toMatchObject({ holdsSlot: true, endedAt: undefined });
  await machine.finish(jobId);
  expect(await caller.getJob(jobId)).toMatchObject({ status: SUCCEEDED });
});

test('ListJobs pages newest first, filters, and leaves outputs out', async () => {
  const [a, b] = await times(2, () => workspace.machine());
  const ids = [];
  for (const machine of [a, b, a, b, a]) ids.unshift((await caller.runJob(job(machine, 'echo'))).jobId);
  const failed = (await caller.dispatchJob(job(b, 'hold'))).jobId;
  await b.finish(failed, { success: false });
  const running = (await caller.dispatchJob(job(a, 'hold'))).jobId;

  async function listAll(filter) {
    const found = [];
    let page = { nextPageToken: '' };
    do {
      page = await caller.listJobs({ ...filter, pageSize: 2, pageToken: page.nextPageToken });
      expect(page.jobs.length).toBeLessThanOrEqual(2);
      expect(page.jobs.filter(({ outputJson }) => outputJson)).toEqual([]);
      found.push(...page.jobs.map(({ jobId }) => jobId));
    } while (page.nextPageToken);
    return found;
  }

  expect(await listAll({})).toEqual([running, failed, ...ids]);
  expect(await listAll({ clientId: a.clientId })).toEqual([running, ids[0], ids[2], ids[4]]);
  expect(await listAll({ status: FAILED })).toEqual([failed]);
  expect(await listAll({ clientId: b.clientId, status: SUCCEEDED })).toEqual([ids[1], ids[3]]);
  expect(await listAll({ holdingSlot: true })).toEqual([running]);
  expect((await workspace.api().call('GET', '/jobs?status=failed')).text).toContain(failed);
});

describe('gRPC errors name their reason in a trailer', () => {
  const failureOf = (call) =>
    call.then(
      (answer) => answer,
      (error) => [error.code, ...error.metadata.get('karma-reason')],
    );
  const callerWith = (apiKey) => stack.own(new Caller(stack.dispatchers[0].grpc, apiKey));
  const anyJob = job({ clientId: randomUUID() }, 'echo');

  test.each([undefined, 'wrong'])('the API key %s is UNAUTHENTICATED', async (apiKey) => {
    const stranger = callerWith(apiKey);
    for (const call of [() => stranger.runJob(anyJob), () => stranger.getJob(randomUUID())])
      expect(await failureOf(call())).toEqual([code.UNAUTHENTICATED, 'invalid_api_key']);
  });

  test('a read key cannot run a job, and a write key cannot release a slot', async () => {
    const keyFor = async (permission) =>
      callerWith((await workspace.api().ok('POST', '/keys', { name: permission, permission })).apiKey);
    const [reader, writer] = [await keyFor('read'), await keyFor('write')];
    const machine = await workspace.machine();
    const { jobId } = await writer.dispatchJob(job(machine, 'hold'));

    const denied = [code.PERMISSION_DENIED, 'permission_denied'];
    expect(await failureOf(reader.runJob(job(machine, 'echo')))).toEqual(denied);
    expect(await failureOf(reader.dispatchJob(job(machine, 'echo')))).toEqual(denied);
    expect(await failureOf(writer.call(DispatchServiceService.releaseSlot, { jobId }))).toEqual(denied);
    expect(await reader.getJob(jobId)).toMatchObject({ holdsSlot: true });
  });

  test('a malformed request is INVALID_ARGUMENT', async () => {
    const flaws = [
      ...[{ clientId: '' }, { capability: '' }, { capability: 'a\0' }, { capability: 'x'.repeat(201) }],
      ...[{ idempotencyKey: '\0' }, { idempotencyKey: 'x'.repeat(256) }],
      ...[{ maxWaitSeconds: -1 }, { maxWaitSeconds: 601 }],
    ];
    const lists = [{ pageSize: 201 }, { pageToken: 'x' }, { clientId: 'x' }, { status: 99 }];
    const calls = [
      ...flaws.flatMap((flaw) => [
        caller.runJob({ ...anyJob, ...flaw }),
        caller.dispatchJob({ ...anyJob, ...flaw }),
      ]),
      ...lists.map((request) => caller.listJobs(request)),
      caller.waitJob(randomUUID(), 601),
    ];
    expect(await Promise.all(calls.map(failureOf))).toEqual(
      calls.map(() => [code.INVALID_ARGUMENT, 'invalid_request']),
    );
  });

  test.each([randomUUID(), '', 'x\0'])('an unknown job is NOT_FOUND (%#)', async (jobId) => {
    expect(await failureOf(caller.getJob(jobId))).toEqual([code.NOT_FOUND, 'job_not_found']);
    expect(await failureOf(caller.waitJob(jobId))).toEqual([code.NOT_FOUND, 'job_not_found']);
  });
});
