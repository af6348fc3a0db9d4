import { spawn } from 'node:child_process';
import { eventually, reservePorts, TestStack, tool } from '@karma-rpa/testkit';
import { QUICK_ALERTS } from './receiver.ts';

let stack, ports, mailpit;
const inbox = async (path) => (await fetch(`http://127.0.0.1:${ports.port}/api/v1/${path}`)).json();

beforeAll(async () => {
  ports = await reservePorts();
  const [http, smtp] = [0, 1].map((offset) => `127.0.0.1:${ports.port + offset}`);
  const flags = ['--listen', http, '--smtp', smtp, '--disable-version-check', '--smtp-disable-rdns'];
  mailpit = spawn(tool('mailpit'), [...flags, '--smtp-allowed-recipients', '@example.com$'], {
    stdio: 'ignore',
  });
  const env = { ...QUICK_ALERTS, KARMA_SMTP_URL: `smtp://${smtp}`, KARMA_SMTP_FROM: 'alerts@example.com' };
  stack = await TestStack.start({ notifiers: 1, env });
  await eventually(() => inbox('messages'));
});
afterAll(async () => {
  mailpit?.kill();
  ports?.close();
  await stack?.dispose();
});

const subscribe = (workspace, to) =>
  workspace.api().ok('POST', '/subscriptions', {
    name: 'Ops',
    channel: 'email',
    to,
    events: ['rpa_client_offline'],
    graceSeconds: 1,
  });

test('an outage arrives at a real SMTP server, where markup and line breaks in a name stay text', async () => {
  const workspace = await stack.workspace();
  await subscribe(workspace, [' ops@example.com', 'night@example.com']);
  const machine = await workspace.machine();
  await workspace
    .api()
    .ok('PATCH', `/clients/${machine.clientId}`, { name: '<b>Kasse é</b>\r\nBcc: other@example.com' });

  machine.close();

  const { ID } = await eventually(async () => {
    const { messages } = await inbox('messages');
    expect(messages).toHaveLength(1);
    return messages[0];
  });
  const mail = await inbox(`message/${ID}`);
  expect(mail).toMatchObject({ From: { Address: 'alerts@example.com' }, Bcc: [], HTML: '' });
  expect(mail.To.map(({ Address }) => Address)).toEqual(['ops@example.com', 'night@example.com']);
  expect(mail.Subject).toBe('Karma RPA: <b>Kasse é</b>  Bcc: other@example.com is offline');
  expect(mail.Text).toMatch(
    /^• <b>Kasse é<\/b> {2}Bcc: other@example.com: offline since \d{4}-.* UTC\r\nWorkspace: Test\r\nConsole: http/,
  );
});

test('the test button names an address that the mail server refuses', async () => {
  const workspace = await stack.workspace();
  const { id } = await subscribe(workspace, ['ops@example.com', 'ops@example.org']);

  const delivery = await workspace.api().ok('POST', `/subscriptions/${id}/test`);

  expect(delivery).toMatchObject({
    status: 'failed',
    lastError: expect.stringContaining('except to ops@example.org'),
  });
});
