import { eventually, sharedStack } from '@karma-rpa/testkit';
import { RECONNECTING } from '../scale/routes.ts';
import { QUICK_ALERTS, subscribe } from './receiver.ts';

const shared = sharedStack({
  gateways: 2,
  notifiers: 2,
  env: {
    ...QUICK_ALERTS,
    KARMA_ALLOWED_PRIVATE_RANGES: '127.0.0.1/32',
    KARMA_ALERT_SETTLE_MS: '6000',
    KARMA_GATEWAY_LEASE_MS: '4000',
    KARMA_LEASE_RENEWAL_MS: '300',
    KARMA_DRAIN_DELAY_MS: '100',
  },
});
const PRESENCE = ['rpa_client_offline', 'rpa_client_online'];
const idsIn = (clients) => clients.map(({ clientId }) => clientId).sort();

test('one outage sends one alert after the grace period, with two notifiers, and one when it is over', async () => {
  const hook = await subscribe(shared, PRESENCE, { graceSeconds: 2 });
  const machine = await shared.workspace.machine();

  machine.close();
  const offline = await hook.alert('rpa_client_offline');
  await shared.workspace.connect(machine.credentials).online;
  const online = await hook.alert('rpa_client_online');

  expect(offline).toMatchObject({
    workspaceId: shared.workspace.id,
    clients: [{ clientId: machine.clientId, name: 'Test machine' }],
  });
  expect(hook.requests[0].at - Date.parse(offline.clients[0].offlineSince)).toBeGreaterThanOrEqual(2000);
  expect(online.clients).toEqual(offline.clients);
  expect((await hook.deliveries()).map(({ event }) => event)).toEqual(PRESENCE.toReversed());
});

test('a blip or a deploy sends nothing, while a subscription without grace hears of it', async () => {
  const patient = await subscribe(shared, PRESENCE, { graceSeconds: undefined });
  const eager = await subscribe(shared, PRESENCE);
  const { workspace, stack } = shared;
  const machine = await workspace.machine({ via: 1, socket: RECONNECTING });

  await stack.gateways[1].stop('SIGTERM', 100_000);
  await eager.alert('rpa_client_offline');
  await stack.gateways[1].start();
  await eager.alert('rpa_client_online');

  machine.close();
  expect(patient.subscription.graceSeconds).toBe(120);
  expect(await patient.deliveries()).toEqual([]);
});

test('a site that drops, with a gateway that dies without a word, makes one message each way', async () => {
  const { workspace, stack } = shared;
  const machines = await Promise.all(
    Array.from({ length: 30 }, (_, index) => workspace.machine({ via: index % 2 })),
  );
  const hook = await subscribe(shared, PRESENCE, { graceSeconds: 6 });

  await stack.gateways[1].stop('SIGKILL');
  machines.forEach((machine) => machine.close());
  expect(idsIn((await hook.alert('rpa_client_offline')).clients)).toEqual(idsIn(machines));

  await stack.gateways[1].start();
  await Promise.all(machines.map(({ credentials }) => workspace.connect(credentials).online));
  expect(idsIn((await hook.alert('rpa_client_online')).clients)).toEqual(idsIn(machines));
  expect(await hook.deliveries()).toHaveLength(2);
});

test("an outage of our own is not taken for the machines'", async () => {
  const { workspace, stack } = shared;
  const [, leaving] = [await workspace.machine({ via: 1 }), await workspace.machine()];
  const hook = await subscribe(shared, PRESENCE, { graceSeconds: 1 });

  // The second gateway is the last to notice that the registry is back.
  await stack.registries[0].stop('SIGKILL');
  leaving.close();
  await eventually(async () => {
    expect(await stack.sql(`SELECT FROM registry.gateways WHERE seen_at > now() - interval '4 s'`)).toEqual(
      [],
    );
  });
  stack.gateways[1].signal('SIGSTOP');
  await stack.registries[0].start();
  const backAt = Date.now();
  await eventually(() => expect(Date.now() - backAt).toBeGreaterThan(1500));
  stack.gateways[1].signal('SIGCONT');

  expect(idsIn((await hook.alert('rpa_client_offline')).clients)).toEqual([leaving.clientId]);
});

test('a revoked client is reported as that, and not as offline; nor is one that never connected', async () => {
  const { workspace } = shared;
  const hook = await subscribe(shared, [...PRESENCE, 'rpa_client_revoked']);
  const [cloned, leaving] = [await workspace.machine(), await workspace.machine(), await workspace.enrol()];

  await expect(workspace.connect(cloned.credentials).online).rejects.toThrow('duplicate_connection');
  const revoked = await hook.alert('rpa_client_revoked');
  leaving.close();

  expect(revoked.clients).toEqual([
    { clientId: cloned.clientId, name: 'Test machine', reason: 'duplicate_connection' },
  ]);
  expect(idsIn((await hook.alert('rpa_client_offline')).clients)).toEqual([leaving.clientId]);
});

test('a paused machine goes and returns unannounced, and one that stays away is missed a grace period after its pause', async () => {
  const { workspace } = shared;
  const api = workspace.api();
  const hook = await subscribe(shared, PRESENCE, { graceSeconds: 2 });
  const machines = await Promise.all([1, 2, 3, 4, 5].map(() => workspace.machine()));
  const [patched, own, pooled, relabelled, unpaused] = machines;
  const change = ({ clientId }, body) => api.ok('PATCH', `/clients/${clientId}`, body);
  for (const each of [patched, own]) await change(each, { paused: true });
  for (const each of [pooled, relabelled]) await change(each, { labels: ['finance'] });
  await api.ok('PATCH', '/pools/finance', { paused: true });

  machines.forEach((machine) => machine.close());
  expect(idsIn((await hook.alert('rpa_client_offline')).clients)).toEqual([unpaused.clientId]);
  await workspace.connect(patched.credentials).online;

  const resumings = [
    [own, () => change(own, { paused: false })],
    [relabelled, () => change(relabelled, { labels: [] })],
    [pooled, () => api.ok('PATCH', '/pools/finance', { paused: false })],
  ];
  for (const [index, [{ clientId }, resume]] of resumings.entries()) {
    const resumedAt = Date.now();
    await resume();
    const { clients } = await hook.alert('rpa_client_offline', index + 1);
    expect(idsIn(clients)).toEqual([clientId]);
    expect(Date.parse(clients[0].offlineSince)).toBeLessThan(resumedAt);
    expect(hook.requests.at(-1).at - resumedAt).toBeGreaterThanOrEqual(2000);
  }
  expect(hook.alerts('rpa_client_online')).toEqual([]);
});

test('a server without a mail server refuses an email subscription', async () => {
  const body = { name: 'Ops', channel: 'email', to: ['ops@example.com'], events: PRESENCE };
  const subscribing = async () => (await shared.workspace.api().call('POST', '/subscriptions', body)).reason;

  await eventually(async () => expect(await subscribing()).toBe('email_not_configured'));
});
