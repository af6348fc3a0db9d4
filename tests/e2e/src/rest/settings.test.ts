import { sharedStack } from '@karma-rpa/testkit';

const shared = sharedStack();

describe('limits and approvals', () => {
  const run = (workspace, clientId, capability) =>
    workspace
      .api()
      .call('POST', '/jobs', { clientId, capability, ...(capability !== 'hold' && { maxWaitSeconds: 30 }) });

  test('a new workspace runs one job at a time, 1,000 an hour, and blocks what is not approved', async () => {
    const workspace = await shared.stack.workspace({ approveByDefault: false });
    const { clientId, offers } = await workspace.machine();

    expect(await workspace.api().ok('GET', '/workspace')).toEqual({
      id: workspace.id,
      name: 'Test',
      defaultApproval: 'blocked',
      maxConcurrentJobs: 1,
      maxJobsPerHour: 1000,
      createdAt: expect.any(String),
    });
    expect(await run(workspace, clientId, 'echo')).toMatchObject({
      status: 403,
      reason: 'capability_not_approved',
      mayHaveRun: false,
    });
    expect(offers).toEqual([]);
  });

  test("a client's override beats the workspace's limit until it is set to null", async () => {
    const { workspace } = shared;
    const { clientId } = await workspace.machine();
    const patch = (body) => workspace.api().ok('PATCH', `/clients/${clientId}`, body);
    await workspace.api().ok('PATCH', '/workspace', { maxConcurrentJobs: 3, maxJobsPerHour: 2 });

    expect(await patch({ maxConcurrentJobs: 1 })).toMatchObject({
      name: 'Test machine',
      maxConcurrentJobs: 1,
      maxJobsPerHour: null,
      effectiveLimits: { maxConcurrentJobs: 1, maxJobsPerHour: 2 },
    });
    const first = await run(workspace, clientId, 'hold');
    expect(first).toMatchObject({ status: 202, data: { status: 'running' } });
    expect(await patch({ name: 'Renamed' })).toMatchObject({ name: 'Renamed', maxConcurrentJobs: 1 });
    expect(await run(workspace, clientId, 'hold')).toMatchObject({
      status: 429,
      reason: 'concurrency_limit',
      blockingJobIds: [first.data.jobId],
    });

    expect((await patch({ maxConcurrentJobs: null })).effectiveLimits.maxConcurrentJobs).toBe(3);
    expect((await run(workspace, clientId, 'hold')).status).toBe(202);
    const limited = await run(workspace, clientId, 'echo');
    expect(limited).toMatchObject({ status: 429, reason: 'rate_limit' });
    expect(Number(limited.headers.get('retry-after'))).toBe(limited.retryAfterSeconds);

    await patch({ maxJobsPerHour: 3 });
    expect(await run(workspace, clientId, 'echo')).toMatchObject({
      status: 200,
      data: { status: 'succeeded' },
    });
  });

  test.each([
    ['approved', 'default', true],
    ['approved', 'blocked', false],
    ['blocked', 'default', false],
    ['blocked', 'approved', true],
  ])(
    'in a workspace that is %s by default, "%s" comes to %s',
    async (defaultApproval, approval, approved) => {
      const { workspace } = shared;
      const { clientId } = await workspace.machine();
      const path = `/clients/${clientId}/capabilities/echo/approval`;
      await workspace.api().ok('PUT', path, { approval: approved ? 'blocked' : 'approved' });
      await workspace.api().ok('PATCH', '/workspace', { defaultApproval });

      expect(await workspace.api().ok('PUT', path, { approval })).toEqual({
        name: 'echo',
        approval,
        approved,
      });

      expect((await run(workspace, clientId, 'echo')).reason).toBe(
        approved ? undefined : 'capability_not_approved',
      );
      expect((await workspace.api().ok('GET', `/clients/${clientId}`)).capabilities[0]).toMatchObject({
        approval,
        approved,
      });
    },
  );

  test('an approval belongs to the name: it can precede a manifest, and it outlives one', async () => {
    const { workspace } = shared;
    const name = 'pay/€ 100%?';
    const credentials = await workspace.enrol();
    const path = `/clients/${credentials.clientId}/capabilities/${encodeURIComponent(name)}/approval`;
    await workspace.api().ok('PUT', path, { approval: 'blocked' });
    const machine = workspace.connect(credentials);
    await machine.online;

    for (const [capabilities, reason] of [
      [[{ name }], 'capability_not_approved'],
      [[], 'capability_not_found'],
      [[{ name, description: 'Back again' }], 'capability_not_approved'],
    ]) {
      await machine.socket.emitWithAck('rpa:manifest', { capabilities });
      expect((await run(workspace, machine.clientId, name)).reason).toBe(reason);
    }
  });

  test('an unknown field is refused, and the rest of its request has no effect', async () => {
    const api = shared.workspace.api();
    const { clientId, offers } = await shared.workspace.machine();
    const [job, client] = [{ clientId, capability: 'echo' }, { name: 'Renamed' }];

    for (const [method, path, body, field, value] of [
      ['POST', '/jobs', job, 'retries', 3],
      ['PATCH', `/clients/${clientId}`, client, 'status', 'revoked'],
      ['PATCH', `/clients/${clientId}`, client, 'label', 'erp'],
    ]) {
      expect(await api.call(method, path, { ...body, [field]: value })).toMatchObject({
        status: 400,
        reason: 'invalid_request',
        error: expect.stringContaining(field),
      });
    }

    expect(offers).toEqual([]);
    expect((await api.ok('GET', `/clients/${clientId}`)).name).toBe('Test machine');
  });
});
