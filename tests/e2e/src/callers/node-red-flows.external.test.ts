import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, sharedStack } from '@karma-rpa/testkit';
import { examplesIn } from './doc-examples.ts';
import { erp, ORDER } from './erp.ts';
import { sharedNodeRed } from './node-red-host.ts';

const shared = sharedStack();
const host = sharedNodeRed(shared);

describe('Node-RED flows', () => {
  let machine;
  beforeEach(async () => void (machine = await erp(shared.workspace)));

  /** Flows start a moment after they are deployed, so each deploy has paths of its own, which are 404 until then. */
  async function post(path, body, type = 'application/json', headers = {}) {
    const request = { method: 'POST', headers: { 'content-type': type, ...headers }, body };
    const response = await eventually(async () => {
      // A request that is cut off as Node-RED stops must not go on trying.
      const answer = await fetch(host.url + path, request).catch((error) => ({ error }));
      expect(answer.status).not.toBe(404);
      return answer;
    });
    if (response.error) throw response.error;
    return response.json();
  }

  /** Puts each node between an HTTP request and its response, and returns a function that calls each. */
  async function deploy(nodes, server = host.server()) {
    const path = (id) => `/${machine.clientId}/${id}`;
    const flows = Object.entries(nodes).flatMap(([id, node]) => [
      { id: `${id}-in`, z: 'tab', type: 'http in', method: 'post', url: path(id), wires: [[id]] },
      {
        id,
        z: 'tab',
        type: 'karma-rpa',
        server: 'karma',
        clientId: machine.clientId,
        wires: [['out']],
        ...node,
      },
    ]);
    const out = { id: 'out', z: 'tab', type: 'http response', wires: [] };
    // Node-RED takes a node without a position for a config node.
    const placed = [out, ...flows].map((node) => ({ ...node, x: 0, y: 0 }));
    await host.deploy([{ id: 'tab', type: 'tab' }, server, ...placed]);
    return (id, body = {}) =>
      typeof body === 'string' ? post(path(id), body, 'text/plain') : post(path(id), JSON.stringify(body));
  }

  test("the manual's flow runs an order once however often it comes, and is refused a blocked capability", async () => {
    const { address, credentials } = host.server();
    const text = examplesIn('docs/workflows.md').flow;
    const flows = JSON.parse(
      text.replace('${KARMA_ADDRESS}', address).replace('${CLIENT}', machine.clientId),
    );
    await host.deploy(flows.map((node) => (node.id === 'karma' ? { ...node, credentials } : node)));

    const order = (key) =>
      post('/orders', JSON.stringify(ORDER), undefined, key && { 'Idempotency-Key': key });
    const ordered = await order('1041');
    expect(await order('1041')).toEqual(ordered);
    expect(await order()).toMatchObject({
      mayHaveRun: false,
      error: expect.stringContaining('key is missing'),
    });
    const rounded = '{"sku":"BOLT-M8","qty":1234567890123456789}';
    expect(await post('/orders', rounded, undefined, { 'Idempotency-Key': '1042' })).toMatchObject({
      reason: 'invalid_input',
      mayHaveRun: false,
      error: expect.stringContaining('"qty"'),
    });
    await machine.block();
    const refused = await order('1042');

    expect(machine.offers).toHaveLength(1);
    const { jobId } = machine.offers[0];
    expect(ordered).toMatchObject({
      success: true,
      output: { ordered: ORDER },
      jobId,
      error: null,
      reason: null,
    });
    expect(refused).toMatchObject({
      success: false,
      jobId: null,
      reason: 'capability_not_approved',
      mayHaveRun: false,
    });
    expect(refused.error).toContain('not approved');
  });

  test('Dispatch Job and Check Status follow a job, and its numbers keep their digits', async () => {
    const json = '{"account":9007199254740993123}';
    const call = await deploy({
      dispatch: { operation: 'dispatch', capability: 'hold', input: 'payload', inputType: 'msgText' },
      status: { operation: 'status', jobId: 'payload.jobId', jobIdType: 'msg' },
    });
    const accepted = await call('dispatch', json);
    expect(await call('status', accepted)).toMatchObject({
      status: 'running',
      success: false,
      jobId: accepted.jobId,
    });
    machine.finishWithText(accepted.jobId, json);

    expect(machine.packets.join()).toContain(json);
    const finished = { success: true, output: { account: '9007199254740993123' }, outputJson: json };
    await eventually(async () => expect(await call('status', accepted)).toMatchObject(finished));
    expect(await call('status', { jobId: 'none' })).toMatchObject({
      reason: 'job_not_found',
      status: 'unknown',
    });
  });

  test("Max Wait ends a run, and a message's own key makes its repeat find the same job", async () => {
    const keyed = { idempotencyKey: 'payload.order', idempotencyKeyType: 'msg' };
    const call = await deploy({ run: { capability: 'hold', maxWait: '1', ...keyed } });

    expect(await call('run', {})).toMatchObject({
      mayHaveRun: false,
      error: expect.stringContaining('key is missing'),
    });
    const first = await call('run', { order: 1041 });
    expect(first).toMatchObject({ reason: 'wait_timeout', mayHaveRun: true, idempotencyKey: '1041' });
    expect(await call('run', { order: 1041 })).toEqual(first);
    expect(machine.offers).toHaveLength(1);
  });

  test("a pool's jobs queue by priority, and Cancel Job says what came of it", async () => {
    const change = (settings) => shared.workspace.api().ok('PATCH', `/clients/${machine.clientId}`, settings);
    await change({ labels: ['erp'], paused: true });
    const pooled = { target: 'pool', pool: 'erp', capability: 'hold', queueSeconds: '600' };
    const call = await deploy({
      dispatch: { ...pooled, operation: 'dispatch' },
      urgent: { ...pooled, priority: '9' },
      unqueued: { ...pooled, queueSeconds: '', priority: '9' },
      cancel: { operation: 'cancel', jobId: 'payload.jobId', jobIdType: 'msg' },
    });

    expect(await call('unqueued')).toMatchObject({ reason: 'client_paused', mayHaveRun: false });
    const queued = await call('dispatch');
    expect(queued).toMatchObject({
      status: 'queued',
      pool: 'erp',
      clientId: null,
      waitingFor: { reason: 'client_paused' },
    });
    const urgent = call('urgent');
    await eventually(async () => expect((await shared.workspace.api().ok('GET', '/queue')).queued).toBe(2));
    await change({ paused: false });
    const { jobId } = await machine.offer();

    expect(await call('cancel', queued)).toMatchObject({ cancellation: 'cancelled', mayHaveRun: false });
    expect(await call('cancel', { jobId })).toMatchObject({ cancellation: 'unsupported', mayHaveRun: true });
    await machine.finish(jobId);
    expect(await urgent).toMatchObject({ success: true, jobId, clientId: machine.clientId });
    expect(machine.offers).toHaveLength(1);
  });

  test('a switch node sends a message round again while that is safe, and a business failure ends it', async () => {
    const path = `/${machine.clientId}/branch`;
    const job = { server: 'karma', clientId: machine.clientId, capability: 'hold', maxAttempts: '2' };
    const branch = { property: 'payload.safeToRetry', rules: [{ t: 'true' }, { t: 'else' }], outputs: 2 };
    const nodes = [
      { id: 'in', type: 'http in', method: 'post', url: path, wires: [['job']] },
      { id: 'job', type: 'karma-rpa', ...job, wires: [['branch']] },
      { id: 'branch', type: 'switch', ...branch, wires: [['job'], ['out']] },
      { id: 'out', type: 'http response', wires: [] },
    ];
    await host.deploy([
      { id: 'tab', type: 'tab' },
      host.server(),
      ...nodes.map((node) => ({ ...node, z: 'tab', x: 0, y: 0 })),
    ]);

    const answer = post(path, '{}');
    const jobIds = [];
    for (const kind of ['transient', 'transient', 'business'])
      jobIds.push(await machine.fail(jobIds.length, kind));

    expect(await answer).toMatchObject({
      ...{ jobId: jobIds[2], reason: 'business_failure', safeToRetry: false, attempt: 1, maxAttempts: 2 },
    });
    expect(jobIds.map((id) => jobIds.indexOf(id))).toEqual([0, 0, 2]);
  });

  test('a redeploy during a wait logs the job', async () => {
    const call = await deploy({
      run: { capability: 'hold', idempotencyKey: 'order-7', idempotencyKeyType: 'str' },
    });
    call('run').catch(() => undefined);
    await machine.offer();
    await host.deploy([]);

    const log = () => readFileSync(join(host.dir, 'node-red.log'), 'utf8');
    await eventually(() => expect(log()).toMatch(/The job may have run: id \S+, key order-7/));
  });

  test('a message gives its job files, a reference and a start time', async () => {
    const { clientId } = await shared.workspace.machine({ features: ['files'] });
    const node = { operation: 'dispatch', clientId, capability: 'echo' };
    for (const name of ['files', 'reference', 'notBefore'])
      Object.assign(node, { [name]: `payload.${name}`, [`${name}Type`]: 'msg' });
    const call = await deploy({ send: node });
    const notBefore = new Date(Date.now() + 3_600_000).toISOString();

    const { jobId } = await call('send', {
      files: [{ name: 'a.txt', content: 'A' }],
      reference: 4711,
      notBefore,
    });

    expect(await shared.workspace.api().ok('GET', `/jobs/${jobId}`)).toMatchObject({
      inputFiles: [{ name: 'a.txt', bytes: 1 }],
      reference: '4711',
      notBefore,
    });
    expect(await call('send', { reference: 4712, notBefore })).toMatchObject({
      mayHaveRun: false,
      error: expect.stringContaining('file is missing'),
    });
  });

  test('the lists need the right to deploy, and the key stays in the credential store', async () => {
    const call = await deploy({ status: { operation: 'status', jobId: 'none' } });
    await call('status');
    // The address is not the deployed one, so the stored key must not go there.
    const query = {
      server: 'karma',
      address: `127.0.0.1:${new URL(host.url).port}`,
      clientId: machine.clientId,
    };

    const answers = [
      await host.admin('GET', '/flows'),
      await host.admin('GET', '/credentials/karma-rpa-server/karma'),
    ];
    for (const path of ['/karma-rpa/clients', '/karma-rpa/capabilities']) {
      for (const user of [null, 'viewer'])
        expect((await host.admin('POST', path, query, user)).status).toBe(401);
      answers.push(await host.admin('POST', path, query));
      expect(answers.at(-1)).toEqual({ status: 200, text: expect.stringContaining('Front desk') });
    }
    for (const user of [null, 'viewer'])
      expect((await host.admin('POST', '/karma-rpa/pools', query, user)).status).toBe(401);
    const files = ['flows.json', 'flows_cred.json', 'node-red.log'].map((file) =>
      readFileSync(join(host.dir, file)),
    );
    expect(answers[1].text).toBe('{"has_apiKey":true}');
    expect([...answers.map(({ text }) => text), ...files].join()).not.toContain(shared.workspace.apiKey);
  });
});
