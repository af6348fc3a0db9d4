import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { DispatchServiceService, UploadFileRequest } from '@karma-rpa/rpc/dispatch';
import { Api, eventually, sharedStack } from '@karma-rpa/testkit';
import { uploadInput, uploadInputs } from './caller-calls.ts';
import { fetchFile, fetchInput } from './machine-calls.ts';
import { REPORTS_STACK } from './stacks.ts';

const KiB = 1024;
const QUOTA = 10 * KiB ** 3;
const TAKES_FILES = { features: ['files'], limits: { maxConcurrentJobs: 10 } };
const hashOf = (content) => createHash('sha256').update(content).digest('hex');

const shared = sharedStack(REPORTS_STACK);

describe('files that a job brings', () => {
  let api;
  beforeEach(() => void (api = shared.workspace.api()));

  const sql = (text, ...more) => shared.stack.sql(text, [shared.workspace.id, ...more]);
  const used = async () =>
    (await sql('SELECT bytes::float8 FROM dispatch.file_use WHERE workspace_id = $1'))[0].bytes;
  const start = ({ clientId }, more) => api.call('POST', '/jobs', { clientId, capability: 'hold', ...more });
  const piece = (request, dispatcher = 0) =>
    shared.workspace
      .caller(dispatcher)
      .call(DispatchServiceService.uploadFile, UploadFileRequest.create(request));
  async function joinPool(options) {
    const machine = await shared.workspace.machine(options);
    await api.ok('PATCH', `/clients/${machine.clientId}`, { labels: ['erp'] });
    return machine;
  }

  test('only the machine that holds the job reads them, and only while it does', async () => {
    const [machine, other] = [await shared.workspace.machine(TAKES_FILES), await shared.workspace.machine()];
    const content = randomBytes(600 * KiB);
    const { data: file } = await uploadInput(api, 'Büro.pdf', Readable.from([content]));
    const [unnamed] = await uploadInputs(api, { other: 'x' });

    const { jobId, inputFiles } = (await start(machine, { fileIds: [file.fileId] })).data;

    expect(file).toMatchObject({ name: 'Büro.pdf', bytes: content.length, sha256: hashOf(content) });
    expect([inputFiles, machine.offers[0].files]).toEqual([[file], [file]]);
    const fetchAs = (who, fileId, offset) => fetchInput(shared.stack.url, who, jobId, fileId, offset);
    const bytesOf = async (response) => hashOf(Buffer.from(await (await response).arrayBuffer()));
    expect(await bytesOf(fetchAs(machine, file.fileId))).toBe(file.sha256);
    expect(await bytesOf(fetchAs(machine, file.fileId, 300_000))).toBe(hashOf(content.subarray(300_000)));
    expect((await fetchAs(machine, unnamed)).status).toBe(404);
    expect((await fetchAs(other, file.fileId)).status).toBe(404);
    const mixedUp = { credentials: { ...other.credentials, clientId: machine.clientId } };
    expect((await fetchAs(mixedUp, file.fileId)).status).toBe(401);
    await machine.finish(jobId);
    expect((await fetchAs(machine, file.fileId)).status).toBe(404);
    expect(await bytesOf(fetchFile(api, jobId, file.fileId))).toBe(file.sha256);
    expect((await fetchFile(api, jobId, unnamed)).status).toBe(404);
    expect((await api.ok('GET', `/jobs/${jobId}/files`)).items).toEqual([]);
  });

  test('a client that takes no files never gets such a job, in a pool, the queue or a later attempt', async () => {
    const plain = await joinPool();
    const fileIds = await uploadInputs(api, { 'a.pdf': 'A' });
    const toPool = (more) => start({}, { pool: 'erp', queueSeconds: 600, ...more });
    const refused = { status: 409, reason: 'files_not_supported', mayHaveRun: false };
    expect([await start(plain, { fileIds }), await toPool({ fileIds })]).toMatchObject([refused, refused]);

    const taker = await joinPool({ features: ['files'], limits: { maxConcurrentJobs: 1 } });
    const [first, second] = [(await toPool({ fileIds })).data, (await toPool({ fileIds })).data];
    const without = (await toPool({ capability: 'echo', maxWaitSeconds: 60 })).data;
    expect([second.status, without.clientId]).toEqual(['queued', plain.clientId]);
    await taker.finish(first.jobId, { success: false, failure: 'transient', attempt: 1 });
    await taker.finish((await taker.offer(1)).jobId);
    await taker.offer(2);

    expect(taker.offers.map(({ files }) => files)).toEqual(Array(3).fill(first.inputFiles));
    expect(plain.offers.map(({ jobId, files }) => [jobId, files])).toEqual([[without.jobId, undefined]]);
  });

  test('a queued job outwaits a program that has lost the feature', async () => {
    const machine = await shared.workspace.machine(TAKES_FILES);
    const publish = (more) =>
      machine.socket.emitWithAck('rpa:manifest', { capabilities: [{ name: 'hold' }], ...more });
    await publish({ features: ['files'], unavailable: 'Updating' });
    const fileIds = await uploadInputs(api, { 'a.pdf': 'A' });
    const { jobId } = (await start(machine, { fileIds, queueSeconds: 600 })).data;

    await publish();
    await eventually(async () =>
      expect((await api.ok('GET', `/jobs/${jobId}`)).waitingFor.reason).toBe('files_not_supported'),
    );
    expect(machine.offers).toEqual([]);

    await publish({ features: ['files'] });
    expect(await machine.offer()).toMatchObject({ jobId, files: [{ name: 'a.pdf' }] });
  });

  test('a program that gains the feature keeps its approvals', async () => {
    await api.ok('PATCH', '/workspace', { defaultApproval: 'blocked' });
    const machine = await shared.workspace.machine({ capabilities: [{ name: 'hold' }] });
    await api.ok('PUT', `/clients/${machine.clientId}/capabilities/hold/approval`, { approval: 'approved' });

    await machine.socket.emitWithAck('rpa:manifest', {
      capabilities: [{ name: 'hold' }],
      features: ['files'],
    });

    expect(await start(machine, { fileIds: await uploadInputs(api, { 'a.pdf': 'A' }) })).toMatchObject({
      status: 202,
    });
  });

  test('one key is one job for the same names and bytes, and a conflict for any others', async () => {
    const machine = await shared.workspace.machine(TAKES_FILES);
    const send = async (files) =>
      start(machine, { idempotencyKey: 'PO-1', fileIds: await uploadInputs(api, files) });

    const repeats = await Promise.all([send({ a: 'A', b: 'B' }), send({ b: 'B', a: 'A' })]);
    const others = await Promise.all([{ a: 'A', b: 'b' }, { a: 'A', c: 'B' }, { a: 'A' }, {}].map(send));

    expect(repeats.map(({ data }) => data.jobId)).toEqual(Array(2).fill(machine.offers[0].jobId));
    expect(others).toMatchObject(Array(4).fill({ reason: 'idempotency_conflict', mayHaveRun: true }));
    expect(machine.offers).toHaveLength(1);
  });

  test('a file stays while any job names it, a retry included, and then gives its room back', async () => {
    const machine = await shared.workspace.machine(TAKES_FILES);
    const [fileId, unused] = await uploadInputs(api, { kept: 'four', unused: 'eleven more' });
    const { jobId } = (await start(machine, { fileIds: [fileId], capability: 'echo', maxWaitSeconds: 60 }))
      .data;
    const retry = await api.ok('POST', `/jobs/${jobId}/retry`, { confirm: true });
    await api.ok('GET', `/jobs/${retry.jobId}?waitSeconds=60`);
    expect((await machine.offer(1)).files).toEqual(machine.offers[0].files);
    const age = (id) =>
      sql(`UPDATE dispatch.jobs SET ended_at = '2020-01-01' WHERE workspace_id = $1 AND id = $2`, id);

    await age(jobId);
    await eventually(async () => expect((await api.call('GET', `/jobs/${jobId}`)).status).toBe(404));
    await sql(
      `UPDATE dispatch.files SET stored_at = stored_at - interval '61 min', wanted_at = wanted_at - interval '61 min'
       WHERE workspace_id = $1`,
    );
    await eventually(async () => expect(await used()).toBe(4));
    expect(await (await fetchFile(api, retry.jobId, fileId)).text()).toBe('four');
    expect(await start(machine, { fileIds: [unused] })).toMatchObject({
      reason: 'invalid_input',
      mayHaveRun: false,
    });

    await age(retry.jobId);
    await eventually(async () => expect(await used()).toBe(0));
  });

  test('they share the quota, and a repeat with its hash needs no room', async () => {
    await sql('INSERT INTO dispatch.file_use VALUES ($1, $2)', QUOTA - 4);
    const query = { sha256: hashOf('four') };
    expect(await uploadInput(api, 'a', 'FOUR', query)).toMatchObject({ status: 400 });
    const { data } = await uploadInput(api, 'a', 'four', query);

    expect((await uploadInput(api, 'a', 'four', query)).data).toEqual(data);
    expect((await piece({ name: 'a', data: Buffer.from('four'), ...query })).file).toEqual(data);
    expect(await uploadInput(api, 'b', 'x')).toMatchObject({ status: 409, reason: 'file_quota_exceeded' });
    await expect(piece({ name: 'b', data: Buffer.from('x') })).rejects.toThrow('quota');
    expect(await used()).toBe(QUOTA);
  });

  test('gRPC takes a file in pieces, on any replica, and checks them', async () => {
    const content = randomBytes(150 * KiB);
    const at = (offset, bytes = 64 * KiB) => ({ offset, data: content.subarray(offset, offset + bytes) });
    const { uploadId } = await piece({ name: 'a.pdf', bytes: content.length, ...at(0) });

    await expect(piece({ uploadId, ...at(128 * KiB) })).rejects.toThrow('offset must be 65536');
    await expect(piece({ uploadId, ...at(64 * KiB, 1) })).rejects.toThrow('but the last');
    await Promise.all([0, 1].map((dispatcher) => piece({ uploadId, ...at(64 * KiB) }, dispatcher)));
    await expect(piece({ uploadId, ...at(128 * KiB), sha256: hashOf('') })).rejects.toThrow('another sha256');
    const whole = await piece({ uploadId, ...at(128 * KiB), sha256: hashOf(content) }, 1);

    expect(whole.file).toEqual({
      fileId: uploadId,
      name: 'a.pdf',
      bytes: content.length,
      sha256: hashOf(content),
    });
    expect(await piece({ uploadId, offset: content.length, data: content })).toEqual(whole);
    expect((await piece({ name: 'empty' })).file).toMatchObject({ bytes: 0, sha256: hashOf('') });
    await expect(piece({ name: '../a' })).rejects.toThrow('no slash');
    await expect(piece({ name: 'a', bytes: 26 * KiB * KiB })).rejects.toThrow('bytes at most');
    await expect(piece({ name: 'a', bytes: 1, data: content })).rejects.toThrow('more than 1 bytes');
    expect(await used()).toBe(content.length);
  });

  test("bad names, a reader's key and another workspace's file are refused", async () => {
    const machine = await shared.workspace.machine(TAKES_FILES);
    const { apiKey } = await api.ok('POST', '/keys', { name: 'Reader', permission: 'read' });
    const foreign = await uploadInputs((await shared.stack.workspace()).api(), { 'a.pdf': 'A' });
    const twins = await uploadInputs(api, { 'a.pdf': 'A', 'A.PDF': 'B' });

    expect(await uploadInput(api, 'NUL.pdf', 'A')).toMatchObject({
      status: 400,
      error: expect.stringContaining('device'),
    });
    expect(await uploadInput(new Api(api.url, apiKey), 'a.pdf', 'A')).toMatchObject({ status: 403 });
    expect(await uploadInput(new Api(api.url, 'wrong'), 'a.pdf', 'A')).toMatchObject({ status: 401 });
    for (const fileIds of [foreign, twins, [twins[0], twins[0]], [randomUUID()]])
      expect(await start(machine, { fileIds })).toMatchObject({ reason: 'invalid_input', mayHaveRun: false });
    expect(machine.offers).toEqual([]);
  });
});
