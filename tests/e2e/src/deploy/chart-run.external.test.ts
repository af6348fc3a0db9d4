import { randomBytes } from 'node:crypto';
import { chmodSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { Agent } from 'node:http';
import { connect as connectHttp2 } from 'node:http2';
import { join } from 'node:path';
import { Api, tool } from '@karma-rpa/testkit';
import { prepareRedis, redisUrl } from '../../../../packages/cli/src/stack/redis.ts';
import { issueCertificate } from './certificates.ts';
import { ALL_OPTIONS, NAMESPACE, ofKind, podsOf, render } from './chart.ts';
import { Containers, mapNames } from './containers.ts';
import { connect, enrol, expectJobToRun } from './machines.ts';
import { filesOf, mountSecret } from './mounted-secret.ts';
import { run } from './programs.ts';

const random = () => randomBytes(32).toString('hex');

let host, secret, tls;
beforeAll(async () => {
  host = new Containers();
  await host.prepare();
  const password = random();
  await host.start(prepareRedis(host.dir, host.port + 1, password, {}));
  secret = {
    KARMA_CLUSTER_SECRET: random(),
    KARMA_TOKEN_SECRET: random(),
    KARMA_ENCRYPTION_SECRET: random(),
    KARMA_REDIS_URL: redisUrl(host.port + 1, password),
    KARMA_DATABASE_URL: `postgres://karma:${password}@${await host.postgres(password, 'karma')}/karma`,
  };
  tls = await issueCertificate(host.dir, 'cluster', 'DNS:karma-rpa');
  mountSecret(join(host.dir, 'own-tls'), { 'tls.crt': tls.cert, 'tls.key': tls.key, 'ca.crt': tls.ca });
}, 900_000);
afterAll(() => host?.close());

/** Does a kubelet's part for one pod of each role, and cluster DNS's part for the Services that select them. */
async function install(values) {
  const objects = await render(values);
  const pods = podsOf(objects);
  const names = {};
  for (const made of ofKind(objects, 'Secret'))
    mountSecret(join(host.dir, made.metadata.name), filesOf(made));
  for (const pod of Object.values(pods)) {
    pod.address = host.nextAddress();
    for (const { name, mountPath } of pod.container.volumeMounts ?? []) {
      const { secret } = pod.volumes.find((volume) => volume.name === name);
      if (secret) names[mountPath] = join(host.dir, secret.secretName);
    }
    for (const { metadata, spec } of ofKind(objects, 'Service')) {
      const selected = Object.entries(spec.selector).every(([label, value]) => pod.labels[label] === value);
      if (selected) names[`${metadata.name}.${NAMESPACE}.svc`] = pod.address;
    }
  }
  for (const role of ['migrate', 'registry', 'dispatch', 'notifier', 'gateway']) {
    const pod = pods[role];
    const { args, env, ports, readinessProbe } = pod.container;
    const resolve = ({ secretKeyRef, fieldRef }) =>
      secretKeyRef ? secret[secretKeyRef.key] : { 'status.podIP': pod.address }[fieldRef.fieldPath];
    pod.env = mapNames(
      Object.fromEntries(env.map((each) => [each.name, each.value ?? resolve(each.valueFrom)])),
      names,
    );
    pod.at = ({ port, path }) => `:${ports.find(({ name }) => name === port).containerPort}${path}`;
    if (role === 'migrate') await host.runToEnd(args, pod.env);
    else pod.server = await host.serve(args, pod.env, pod.address, pod.at(readinessProbe.httpGet));
  }
  const create = 'karma-rpa workspace create Test --approve-by-default --json'.split(' ');
  const workspace = JSON.parse(await host.exec(create, pods.gateway.env));
  const url = `http://${pods.gateway.address}${pods.gateway.at({ port: 'http', path: '' })}`;
  const api = new Api(url, workspace.apiKey);
  expect((await api.ok('GET', '/subscriptions')).items).toEqual([]);
  return {
    ca: ofKind(objects, 'ConfigMap')[0]?.data['ca.crt'],
    url,
    pods,
    api,
    workspace,
    machine: async (socket) => connect(host, url, await enrol(url, workspace), socket),
    async uninstall() {
      for (const role of ['gateway', 'notifier', 'dispatch', 'registry']) await pods[role].server.stop();
    },
  };
}

async function addressShown(release, localAddress, forwardedFor) {
  const socket = { agent: new Agent({ localAddress }), extraHeaders: { 'x-forwarded-for': forwardedFor } };
  const { clientId } = await release.machine(socket);
  return (await release.api.ok('GET', `/clients/${clientId}`)).address;
}

/** Whether the gRPC port gives any answer to a call, over TLS if there are options for it. */
function answers(address, tlsOptions) {
  const session = connectHttp2(`${tlsOptions ? 'https' : 'http'}://${address}:50051`, tlsOptions);
  return new Promise((resolve) => {
    session.on('error', () => undefined);
    session
      .request({
        ':method': 'POST',
        ':path': '/grpc.health.v1.Health/Check',
        'content-type': 'application/grpc',
      })
      .on('response', () => resolve(true))
      .on('error', () => undefined)
      .on('close', () => resolve(false))
      .end(Buffer.alloc(5));
  }).finally(() => session.destroy());
}

test('the image holds the bundle and its few dependencies, and none of the build tools', async () => {
  const installed = await run('ls', [join(host.image.cwd, 'node_modules/.pnpm')]);

  expect(installed).toContain('@grpc+grpc-js');
  expect(installed).not.toMatch(/esbuild|jest|typeorm|socket\.io/);
  expect(existsSync(join(host.image.cwd, 'dist/THIRD-PARTY-NOTICES.txt'))).toBe(true);
  expect(await host.runToEnd(host.image.cmd, {})).toContain('Usage: karma-rpa');
});

describe('with the default values', () => {
  let release;
  beforeAll(async () => (release = await install({})), 300_000);
  afterAll(() => release?.uninstall());

  test('a job runs', async () => {
    await expectJobToRun(release.api, await release.machine());
  });

  test("the client's downloads are served, and the one for Linux runs where there is no Node", async () => {
    const cwd = mkdtempSync(join(host.dir, 'downloads-'));
    const files = ['-linux-x64', '-windows-x64.exe', '-windows-x64.msi', '.tgz'].map(
      (end) => `karma-rpa-client${end}`,
    );
    const urls = [...files, 'SHA256SUMS'].map((name) => `${release.url}/downloads/${name}`);
    await run(tool('curl'), ['--fail', '--silent', '--noproxy', '*', '--remote-name-all', ...urls], { cwd });

    expect(await run('sha256sum', ['--check', 'SHA256SUMS'], { cwd })).toBe(
      files.map((name) => `${name}: OK\n`).join(''),
    );
    const client = join(cwd, files[0]);
    chmodSync(client, 0o755);
    expect(await run(client, ['--help'], { env: { HOME: cwd } })).toContain('Usage: karma-rpa-client');
    expect(await run('ldd', [client])).not.toMatch(/libnode|libssl|libicu|libuv/);
  });

  test('a workflow engine needs its API key and the authority, and no certificate', async () => {
    const { clientId } = await release.machine();
    const caFile = join(host.dir, 'karma-ca.crt');
    writeFileSync(caFile, release.ca);
    const request = JSON.stringify({ clientId, capability: 'echo', inputJson: '7' });
    const runJob = (...flags) =>
      run(tool('grpcurl'), [
        ...[
          '-cacert',
          caFile,
          '-authority',
          `karma-rpa-dispatch-grpc.${NAMESPACE}.svc`,
          '-d',
          request,
          ...flags,
        ],
        ...[`${release.pods.dispatch.address}:50051`, 'karma.dispatch.v1.DispatchService/RunJob'],
      ]);

    const answer = await runJob('-H', `authorization: Bearer ${release.workspace.apiKey}`);

    expect(JSON.parse(answer).job).toMatchObject({ success: true, outputJson: '7' });
    await expect(runJob()).rejects.toThrow('Unauthenticated');
  });

  test.each(['gateway', 'registry', 'dispatch', 'notifier'])(
    '%s answers no gRPC in clear, and only dispatch answers a peer without a certificate',
    async (role) => {
      const { address } = release.pods[role];

      expect(await answers(address)).toBe(false);
      expect(await answers(address, { ca: release.ca, servername: 'karma-rpa' })).toBe(role === 'dispatch');
    },
  );

  test("each pod runs as the image's user, passes its probes and has time to drain", async () => {
    for (const pod of Object.values(release.pods).filter(({ server }) => server)) {
      const { startupProbe, livenessProbe, lifecycle } = pod.container;
      for (const { httpGet } of [startupProbe, livenessProbe]) {
        expect((await fetch(`http://${pod.address}${pod.at(httpGet)}`)).status).toBe(200);
      }
      expect(pod.securityContext.runAsUser).toBe(host.image.uid);
      expect(readFileSync(`/proc/${pod.server.pid}/status`, 'utf8')).toMatch(/^Uid:\s+[1-9]/m);
      expect(pod.terminationGracePeriodSeconds).toBeGreaterThan(
        lifecycle.preStop.sleep.seconds + pod.env.KARMA_DRAIN_GRACE_MS / 1000,
      );
    }
  });

  test('no address can be claimed, since no proxy is trusted', async () => {
    expect(await addressShown(release, '127.0.0.2', '203.0.113.9')).toBe('127.0.0.2');
  });
});

describe('with every option, mutual TLS among them', () => {
  let release;
  beforeAll(async () => (release = await install(ALL_OPTIONS)), 300_000);
  afterAll(() => release?.uninstall());

  test('a job runs', async () => {
    await expectJobToRun(release.api, await release.machine());
  });

  test("/mcp takes pages from the route's host, and from no other", async () => {
    const statusFor = async (origin) => {
      const headers = { origin, authorization: `Bearer ${release.workspace.apiKey}` };
      return (await fetch(`${release.url}/mcp`, { headers })).status;
    };

    expect(await statusFor('https://rpa.example.com')).toBe(405);
    expect(await statusFor('https://other.example.com')).toBe(403);
  });

  test('a large number in the values arrives in digits', () => {
    expect(release.pods.dispatch.env.KARMA_SILENCE_LIMIT_MS).toBe('7200000');
  });

  test("only a trusted proxy's word on an address counts, and only for the hop that it saw", async () => {
    expect(await addressShown(release, '127.0.0.2', '203.0.113.9, 198.51.100.7')).toBe('198.51.100.7');
    expect(await addressShown(release, '127.0.0.3', '203.0.113.9')).toBe('127.0.0.3');
  });

  test.each(['gateway', 'registry', 'dispatch', 'notifier'])(
    '%s answers only a peer with our certificate',
    async (role) => {
      const foreign = await issueCertificate(host.dir, 'foreign', 'DNS:karma-rpa');
      const trusting = { ca: tls.ca, servername: 'karma-rpa' };
      const { address } = release.pods[role];

      expect(await answers(address, { ...trusting, cert: tls.cert, key: tls.key })).toBe(true);
      expect(await answers(address, trusting)).toBe(false);
      expect(await answers(address, { ...trusting, cert: foreign.cert, key: foreign.key })).toBe(false);
      expect(await answers(address)).toBe(false);
    },
  );

  test('our own command does not talk to a server that it cannot verify', async () => {
    const foreign = await issueCertificate(host.dir, 'foreign', 'DNS:karma-rpa');
    const create = (env) =>
      host.runToEnd(['workspace', 'create', 'X'], { ...release.pods.gateway.env, ...env });

    await expect(create({ KARMA_TLS_CA_FILE: foreign.caFile })).rejects.toThrow(/certificate/);
    await expect(create({ KARMA_TLS_SERVER_NAME: 'other' })).rejects.toThrow(/altnames/i);
  });

  test('a wrong file stops the start and is named', async () => {
    const foreign = await issueCertificate(host.dir, 'foreign', 'DNS:karma-rpa');
    const { env } = release.pods.gateway;
    const create = (wrong) => host.runToEnd(['workspace', 'create', 'X'], { ...env, ...wrong });

    await expect(create({ KARMA_TLS_CA_FILE: env.KARMA_TLS_KEY_FILE })).rejects.toThrow(
      'KARMA_TLS_CA_FILE: expected a PEM file with a certificate',
    );
    await expect(create({ KARMA_TLS_CERT_FILE: foreign.certFile })).rejects.toThrow('is not the key of');
  });
});
