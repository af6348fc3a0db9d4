// One of every kind of thing that the release stores, made through its own API.
import { Api, eventually } from '@karma-rpa/testkit';
import { subscribe } from '../alerts/receiver.ts';
import { upload } from '../reports/machine-calls.ts';

export const EXACT = '{"account":1234567890123456789,"payee":"Müller 🧾"}';
export const FILE = Buffer.from(Array.from({ length: 300_000 }, (_, at) => at % 251));
export const POOL = 'invoicing';

const amountUpTo = (maximum) => ({ type: 'object', properties: { amount: { type: 'number', maximum } } });
const DRAFT_04 = { $schema: 'http://json-schema.org/draft-04/schema#', ...amountUpTo(5000) };

/** What the spec-only machine publishes. */
export const manifest = (description = 'Pays any supplier') => [
  ...['echo', 'hold', 'blocked', 'undecided'].map((name) => ({ name })),
  { name: 'changed', description },
  { name: 'checked', inputSchema: amountUpTo(5000) },
  { name: 'unchecked', inputSchema: amountUpTo(5000) },
  { name: 'flawed', inputSchema: amountUpTo('5000,00') },
  { name: 'draft_04', inputSchema: DRAFT_04 },
  { name: 'oversized', inputSchema: { ...amountUpTo(5000), title: 'x'.repeat(70_000) } },
];

/** Echoes all but `hold`. */
export function onJob({ jobId, capabilityName, input, ack }, machine) {
  ack({ accepted: true });
  if (capabilityName !== 'hold') void machine.finish(jobId, { output: input });
}

export function decide(workspace, clientId, name, approval = 'approved') {
  return workspace.api().ok('PUT', `/clients/${clientId}/capabilities/${name}/approval`, { approval });
}

export async function storeAccess(workspace) {
  const api = workspace.api();
  const key = (name, more) => api.ok('POST', '/keys', { name, permission: 'write', ...more });
  const revokedKey = await key('Old');
  await api.ok('DELETE', `/keys/${revokedKey.id}`);
  const revokedClient = await workspace.enrol();
  await api.ok('POST', `/clients/${revokedClient.clientId}/revoke`);
  await api.ok('PATCH', '/workspace', { maxJobsPerHour: 4321 });
  const enrolment = { name: 'Desktops', maxUses: 2, labels: ['desktops'], approvedCapabilities: ['echo'] };
  return {
    revokedKey,
    revokedClient,
    narrowedKey: await key('Agent', { capabilities: ['echo'] }),
    user: await workspace.user('admin'),
    invitation: await api.ok('POST', '/invitations', { email: 'later@example.com', permission: 'read' }),
    enrolmentKey: await api.ok('POST', '/enrolment-keys', enrolment),
    pendingClient: await workspace.register('Not yet enrolled'),
  };
}

/** A member of POOL with every kind of approval and schema, and a resource that `hold` uses. */
export async function storeMachine(workspace) {
  const api = workspace.api();
  const limits = { maxConcurrentJobs: 3 };
  const machine = await workspace.machine({ capabilities: manifest('Pays a known supplier'), onJob, limits });
  const at = `/clients/${machine.clientId}`;
  await api.ok('PATCH', at, { name: 'Büro ERP', labels: [POOL, 'floor 2'] });
  for (const { name } of manifest().filter(({ name }) => name !== 'undecided'))
    await decide(workspace, machine.clientId, name, name === 'blocked' ? 'blocked' : 'approved');
  await api.ok('PUT', `${at}/capabilities/unchecked/input-check`, { enabled: false });
  await machine.socket.emitWithAck('rpa:manifest', { capabilities: manifest() });
  const resource = await api.ok('POST', '/resources', {
    name: 'Tax portal',
    seats: 2,
    capabilities: ['hold'],
  });
  return { machine, resource };
}

/** The webhook answers 503 until `hook.isUp` is set, so its deliveries stay pending. */
export async function storeSubscriptions(workspace) {
  const answer = (response) => response.writeHead(hook.isUp ? 200 : 503, { 'retry-after': '5' }).end();
  const hook = await subscribe({ stack: workspace.stack, workspace }, ['rpa_job_late_result'], {}, answer);
  const body = { name: 'Mail', channel: 'email', to: ['ops@example.com', 'night@example.com'] };
  const email = await workspace
    .api()
    .ok('POST', '/subscriptions', { ...body, events: ['rpa_client_revoked'] });
  await workspace.api().ok('POST', `/subscriptions/${email.id}/test`);
  return { hook, email };
}

/** It leaves POOL paused, with the `queued` jobs waiting and the `running` one open. */
export async function storeJobs(workspace, machine, { user, narrowedKey }) {
  const api = workspace.api();
  const { clientId } = machine;
  const start = (capability, more, as = api) => as.ok('POST', '/jobs', { clientId, capability, ...more });
  const finished = async (job, result) => (await machine.finish(job.jobId, result), job);

  const exactRequest = `{"clientId":"${clientId}","capability":"hold","idempotencyKey":"order-1","input":${EXACT}}`;
  const succeeded = await api.ok('POST', '/jobs', exactRequest);
  const result = `{"jobId":"${succeeded.jobId}","success":true,"output":${EXACT},"cost":{"total":0.25,"billed":0.5}}`;
  machine.socket.io.engine.write(`2["rpa:job:result",${result}]`);
  await api.ok('GET', `/jobs/${succeeded.jobId}?waitSeconds=30`);

  const failed = await finished(await start('hold'), { success: false, error: 'Unknown supplier' });
  const [late, checked] = await Promise.all([1, 2].map(() => start('hold', { maxWaitSeconds: 1 })));
  await finished(late, { output: 'late' });
  await api.ok('POST', `/jobs/${checked.jobId}/release`);
  await user.api.ok('POST', `/jobs/${checked.jobId}/check`, { note: 'Not in the ERP' });

  const running = await start('hold');
  const report = {
    jobId: running.jobId,
    percent: 40,
    message: 'Posting',
    lines: ['Opened the ERP', 'Zeile ü'],
  };
  await machine.socket.emitWithAck('rpa:job:progress', report);
  const file = (await upload(api.url, machine, running.jobId, 'receipt.bin', FILE)).data;
  await eventually(async () =>
    expect((await api.ok('GET', `/jobs/${running.jobId}/progress`)).lines).toHaveLength(2),
  );

  await api.ok('PATCH', `/pools/${POOL}`, { paused: true, pauseNote: 'Upgrade night' });
  const queue = (more, as) => start('echo', { queueSeconds: 3600, ...more }, as);
  const cancelled = await queue();
  await api.ok('POST', `/jobs/${cancelled.jobId}/cancel`);
  const queued = [
    await queue({ input: 'by a key' }, new Api(api.url, narrowedKey.apiKey)),
    await queue({ input: 'by a user' }, user.api),
    await queue({ input: 'to the pool', clientId: undefined, pool: POOL, priority: 5 }),
    await queue({ input: 'changed', capability: 'changed' }),
  ];
  return { exactRequest, succeeded, failed, late, checked, running, file, cancelled, queued };
}

/** These follow a connection, or the new version's reading of a schema. */
const NOT_STORED = new Set(['online', 'available', 'lastSeenAt', 'health', 'schemaProblem']);

/** All that the API shows of a workspace, by path. */
export async function readEverything(api) {
  const shown = {};
  async function read(path) {
    const { status, text } = await api.call('GET', path);
    expect([path, status]).toEqual([path, 200]);
    return (shown[path] = JSON.parse(text, (name, value) => (NOT_STORED.has(name) ? undefined : value)).data);
  }
  const each = async (list, parts) => {
    for (const { id, jobId = id } of (await read(`${list}?limit=200`)).items)
      for (const part of parts) await read(`${list}/${jobId}${part}`);
  };
  for (const path of ['/workspace', '/queue', '/job-counts']) await read(path);
  for (const list of [
    '/keys',
    '/members',
    '/invitations',
    '/enrolment-keys',
    '/pools',
    '/subscriptions',
    '/audit',
  ])
    await each(list, []);
  await each('/clients', ['', '/activity']);
  await each('/resources', ['', '/use']);
  await each('/jobs', ['', '/details', '/progress', '/files']);
  return shown;
}
