import { existsSync, readFileSync, statSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { eventually, sharedStack } from '@karma-rpa/testkit';
import { CONFIG, useDesks } from './desk.ts';

const newDesk = useDesks();
const shared = sharedStack();
let stack, workspace, api;
beforeEach(() => {
  ({ stack, workspace } = shared);
  api = workspace.api();
});

const runJob = (clientId, capability, inputJson = '{}') =>
  workspace.caller().runJob({ clientId, capability, inputJson });
const refused = (words) => ({ code: 1, stderr: expect.stringMatching(words) });

test('enroll, init and run make a working machine that reports its health, and that doctor leaves undisturbed', async () => {
  const desk = newDesk();
  const { id, registrationToken } = await workspace.register();
  await desk.cli(['enroll', stack.url, id, registrationToken]);
  await desk.cli(['init']);
  const client = await desk.online();

  const doctor = await desk.cli(['doctor']);
  expect(doctor).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/credential +accepted[^]*WebSocket/),
  });
  expect(await runJob(id, 'hello', '{"name":"Zoë 🙂"}')).toMatchObject({ outputJson: '"Hello, Zoë 🙂"' });
  expect(client.stdout).not.toMatch(/Offline|karma_cred_/);
  expect(statSync(desk.stateDir).mode & 0o777).toBe(0o700);
  expect(statSync(join(desk.stateDir, 'identity.json')).mode & 0o777).toBe(0o600);
  expect(await desk.cli(['init'])).toMatchObject(refused('already exists'));

  const { health } = await eventually(async () => {
    const shown = await api.ok('GET', `/clients/${id}`);
    expect(shown.health?.uptimeSeconds).toBeGreaterThan(0);
    return shown;
  });
  expect(Math.abs(health.uptimeSeconds - uptime())).toBeLessThan(120);
  for (const percent of [health.cpuPercent, health.memPercent])
    expect(percent >= 0 && percent <= 100).toBe(true);
  expect(health.diskFreeGB).toBeGreaterThan(0);
});

test('off a terminal it outlives a hang-up, numbers keep their digits, an edit is published, and a broken edit names its line', async () => {
  const desk = newDesk();
  const clientId = await desk.adopt(workspace, stack.url);
  const client = await desk.online();
  client.child.kill('SIGHUP');
  const json = '{"account":1234567890123456789,"price":1.10}';
  expect(await runJob(clientId, 'echo', json)).toMatchObject({ outputJson: json });

  desk.write('karma-rpa.yaml', 'capabilities:\n  renamed:\n    command: [cat]\n');
  await client.prints('Published: renamed');
  desk.write('karma-rpa.yaml', 'capabilities:\n  other:\n    comand: [cat]\n');
  await client.prints(/line 3: capabilities.other.comand is not a setting/);

  expect((await api.ok('GET', `/clients/${clientId}`)).capabilities).toMatchObject([{ name: 'renamed' }]);
  expect(await runJob(clientId, 'renamed')).toMatchObject({ success: true });
});

test('output in a code page arrives as it was printed, or the job says that it did not', async () => {
  const desk = newDesk();
  const clientId = await desk.adopt(workspace, stack.url);
  const command = ['printf', 'M\\201ller'];
  desk.write('karma-rpa.yaml', {
    capabilities: { unset: { command }, dos: { command, outputEncoding: 'cp850' } },
  });
  await desk.online();

  expect(await runJob(clientId, 'dos')).toMatchObject({ success: true, outputJson: '"Müller"' });
  const { reason, outputJson } = await runJob(clientId, 'unset');
  expect(reason).toBe('result_invalid');
  expect(JSON.parse(outputJson)).toMatchObject({ machineSuccess: true, base64: btoa('M\x81ller') });
});

test('a revoked client stops with an explanation, and returns after a reissue piped into enroll', async () => {
  const desk = newDesk();
  const clientId = await desk.adopt(workspace, stack.url);
  const client = await desk.online();
  await api.ok('POST', `/clients/${clientId}/revoke`);

  expect(await client.ended).toMatchObject({ code: 3, stdout: expect.stringMatching(/revoked[^]*reissued/) });
  expect(await desk.cli(['doctor'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/FAIL +credential/),
  });

  const { text } = await api.call('POST', `/clients/${clientId}/reissue`);
  const input = Buffer.from(`\uFEFF${text}\r\n`, 'utf16le');
  expect(await desk.cli(['enroll', stack.url], { input })).toMatchObject({ code: 0 });
  await desk.online();
  expect(await runJob(clientId, 'echo')).toMatchObject({ success: true });
});

test('enroll spends no token on a credential that it would not store', async () => {
  const desk = newDesk();
  await desk.adopt(workspace, stack.url);
  const { id, registrationToken } = await workspace.register();
  const line = ['enroll', stack.url, id, registrationToken];

  expect(await desk.cli(line)).toMatchObject(refused('--replace'));
  expect(await desk.cli([...line, '--state-dir', join(desk.write('file', ''), 'state')])).toMatchObject(
    refused('ENOTDIR'),
  );
  expect(await desk.cli([...line, '--replace'])).toMatchObject({ code: 0 });
  expect(await desk.cli(line)).toMatchObject(refused('already used'));
});

test('try runs a capability with no server, and exits as it did', async () => {
  const desk = newDesk();
  const fail = { command: ['sh', '-c', 'echo locked >&2; exit 4'] };
  desk.write('karma-rpa.json', { capabilities: { ...CONFIG.capabilities, fail } });

  expect(await desk.cli(['try', 'echo', 'id=1234567890123456789', 'sku=007'])).toMatchObject({
    code: 0,
    stdout: '{"success":true,"output":{"id":1234567890123456789,"sku":"007"}}\n',
  });
  expect(await desk.cli(['try', 'fail'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('code 4: locked'),
  });
  expect(await desk.cli(['try', 'echo', '{sku:1}'])).toMatchObject(refused('not valid JSON'));
  expect(existsSync(desk.stateDir)).toBe(false);
});

test('the command gives its version, and ends quietly when its reader has gone', async () => {
  const desk = newDesk();
  desk.write('karma-rpa.json', CONFIG);
  expect((await desk.cli(['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);

  const client = desk.start(['try', 'echo', 'sku=7']);
  client.child.stdout.destroy();
  expect(await client.ended).toMatchObject({ code: 0, stderr: '' });
});

test('install-service writes a private unit with the proxy settings, and starts it', async () => {
  const desk = newDesk();
  await desk.adopt(workspace, stack.url);
  desk.write('systemctl', '#!/bin/sh\necho "$@" >> calls\n');
  await desk.spawn('chmod', ['+x', 'systemctl']).ended;
  const env = { HOME: desk.folder, PATH: desk.folder, HTTPS_PROXY: 'http://127.0.0.1:1' };

  expect(await desk.cli(['install-service'], { env })).toMatchObject({ code: 0 });
  const unit = join(desk.folder, '.config/systemd/user/karma-rpa-client.service');
  expect(statSync(unit).mode & 0o777).toBe(0o600);
  expect(readFileSync(unit, 'utf8')).toContain(`"run" "--config" "${join(desk.folder, 'karma-rpa.yaml')}"`);
  expect(readFileSync(unit, 'utf8')).toContain('Environment="HTTPS_PROXY=http://127.0.0.1:1"');
  expect(readFileSync(join(desk.folder, 'calls'), 'utf8')).toMatch(
    /--user enable karma-rpa-client\n--user restart/,
  );
});
