import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { eventually, sharedStack } from '@karma-rpa/testkit';
import { THREE_GATEWAYS } from './stacks.ts';

/** Sends bytes that fetch would refuse to, and returns all that comes back. */
function sendRaw(url, lines, body = '') {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  socket.write([...lines, 'Host: test', '', body].join('\r\n'));
  return text(socket);
}

async function openSession(url) {
  const path = '/rpa/socket.io/?EIO=4&transport=polling';
  const { sid, pingTimeout } = JSON.parse((await (await fetch(url + path)).text()).slice(1));
  return { path: `${path}&sid=${sid}`, pingTimeout };
}

const shared = sharedStack(THREE_GATEWAYS);

describe('odd HTTP', () => {
  test('a header that Node will not send does not end the gateway that forwards it', async () => {
    const [owner, forwarder] = shared.stack.gateways;
    const { pid } = forwarder;
    const { path } = await openSession(owner.url);
    await fetch(forwarder.url + path, { method: 'POST', body: '40' });

    const answer = await sendRaw(forwarder.url, [`GET ${path} HTTP/1.1`, 'Trailer: x', 'Connection: close']);

    expect(answer).toContain('invalid_token');
    expect(forwarder.pid).toBe(pid);
  });

  test('a request that offers h2c is served as plain HTTP', async () => {
    const { stack, workspace } = shared;
    const body = '{"name":"Java"}';
    const answer = await sendRaw(
      stack.url,
      [
        ...['POST /api/rpa/clients HTTP/1.1', `Authorization: Bearer ${workspace.apiKey}`],
        ...['Connection: Upgrade, HTTP2-Settings, close', 'Upgrade: h2c', `Content-Length: ${body.length}`],
      ],
      body,
    );

    expect(answer).toMatch(/^HTTP\/1.1 201 [^]*"name":"Java"/);
  });

  test('a poll that offers h2c is forwarded with its body', async () => {
    const [owner, forwarder] = shared.stack.gateways;
    const { path } = await openSession(owner.url);
    const offer = ['Connection: Upgrade, HTTP2-Settings, close', 'Upgrade: h2c'];

    const posted = await sendRaw(
      forwarder.url,
      [`POST ${path} HTTP/1.1`, ...offer, 'Content-Length: 2'],
      '40',
    );

    expect(posted).toMatch(/^HTTP\/1.1 200 /);
    expect(await sendRaw(forwarder.url, [`GET ${path} HTTP/1.1`, ...offer])).toContain('invalid_token');
  });

  test.each([
    ['handshakes', Array(5000).fill('40').join('\x1e')],
    ['packets in one POST', Array(4_000_000).fill('3').join('\x1e')],
  ])('a transport that floods with %s before it has authenticated is closed', async (_title, body) => {
    const { url, opsUrl } = shared.stack.gateways[0];
    const refusals = async () =>
      Number(/invalid_token"\} (\d+)/.exec(await (await fetch(`${opsUrl}/metrics`)).text())?.[1] ?? 0);
    const before = await refusals();
    const { path } = await openSession(url);

    const outcome = await fetch(url + path, { method: 'POST', body }).then(
      () => 'read',
      () => 'cut off',
    );

    expect(outcome).toBe(body.length > 1e6 ? 'cut off' : 'read');
    await eventually(async () => expect((await fetch(url + path)).status).toBe(400));
    expect((await refusals()) - before).toBeLessThan(20);
  });

  test('the transport gives a stalled machine as long as the heartbeat rule does', async () => {
    expect((await openSession(shared.stack.url)).pingTimeout).toBe(65_000);
  });
});
