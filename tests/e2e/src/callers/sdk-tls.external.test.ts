import { join } from 'node:path';
import { Karma } from '@karma-rpa/sdk';
import { TestStack } from '@karma-rpa/testkit';
import { build } from 'esbuild';
import { issueCertificate } from '../deploy/certificates.ts';
import { run as runProgram, Sandbox } from '../deploy/programs.ts';

const serverName = 'karma.test';
let sandbox, stack;
afterAll(async () => {
  await stack?.dispose();
  await sandbox?.close();
});

test('the SDK runs a job over mutual TLS, and not with any part of it missing', async () => {
  sandbox = new Sandbox();
  const { ca, cert, key, ...files } = await issueCertificate(sandbox.dir, 'cluster', `DNS:${serverName}`);
  stack = await TestStack.start({
    env: {
      ...{
        KARMA_TLS_CA_FILE: files.caFile,
        KARMA_TLS_CERT_FILE: files.certFile,
        KARMA_TLS_KEY_FILE: files.keyFile,
      },
      ...{ KARMA_TLS_MUTUAL: 'true', KARMA_TLS_SERVER_NAME: serverName },
    },
  });
  const workspace = await stack.workspace();
  const machine = await workspace.machine();
  const run = (tls, outageSeconds = 0) =>
    stack
      .own(new Karma({ address: stack.dispatchers[0].grpc, apiKey: workspace.apiKey, tls, outageSeconds }))
      .run({ clientId: machine.clientId, capability: 'echo', input: 7 });

  expect(await run({ ca: String(ca), cert, key, serverName }, 30)).toMatchObject({
    success: true,
    output: 7,
  });
  for (const tls of [false, { ca, serverName }, { ca, cert, key, serverName: 'other.test' }]) {
    expect(await run(tls)).toMatchObject({ success: false, reason: 'unavailable' });
  }
  expect(await run({ cert, key, serverName })).toMatchObject({
    mayHaveRun: false,
    error: expect.stringContaining('NODE_EXTRA_CA_CERTS'),
  });
  expect(machine.offers).toHaveLength(1);

  // Node reads that variable as it starts, so this takes a process of its own.
  const outfile = join(sandbox.dir, 'caller.cjs');
  const options = {
    address: stack.dispatchers[0].grpc,
    apiKey: workspace.apiKey,
    tls: { cert: String(cert), key: String(key), serverName },
  };
  const contents = `import { Karma } from '@karma-rpa/sdk';
    const karma = new Karma(${JSON.stringify(options)});
    karma.listClients().then(({ items }) => (console.log(items[0].id), karma.close()));`;
  await build({ stdin: { contents, resolveDir: 'tests/e2e' }, bundle: true, platform: 'node', outfile });
  const env = { NODE_EXTRA_CA_CERTS: files.caFile };
  expect(await runProgram(process.execPath, [outfile], { env })).toBe(`${machine.clientId}\n`);
});
