import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { sharedStack } from '@karma-rpa/testkit';
import { erp } from './erp.ts';
import { TerminalUser } from './terminal-user.ts';

const NO_ENVIRONMENT = { KARMA_URL: undefined, KARMA_API_KEY: undefined };

const shared = sharedStack();

describe('servers, keys and names', () => {
  let user;
  beforeEach(() => void (user = new TerminalUser(shared)));

  /** A TCP proxy to the gateway, whose connections the test can cut. */
  async function startProxy() {
    const sockets = [];
    const server = createServer((near) => {
      const far = connect(new URL(shared.stack.url).port, '127.0.0.1');
      for (const socket of [near, far]) sockets.push(socket.on('error', () => undefined));
      near.pipe(far).pipe(near);
    });
    await once(shared.stack.own(server).listen(0, '127.0.0.1'), 'listening');
    const cut = () => sockets.forEach((socket) => socket.destroy());
    return { url: `http://127.0.0.1:${server.address().port}`, sockets, cut, server };
  }

  test('the local stack is found, and its key goes to no other server', async () => {
    await shared.workspace.register('In this workspace');
    const list = (args, env) => user.karma(['clients', 'list', ...args], { env });
    expect(await list([], NO_ENVIRONMENT)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('KARMA_URL'),
    });

    const { url } = shared.stack;
    mkdirSync(join(user.dir, '.karma'));
    user.write(
      '.karma/stack.json',
      JSON.stringify({ url, apiKey: shared.workspace.apiKey, gateways: [{ url }] }),
    );
    const other = await startProxy();
    shared.stack.publish();
    const [found, named, elsewhere, wrongKey] = await Promise.all([
      list([], NO_ENVIRONMENT),
      list(['--dir', shared.stack.options.dir]),
      list(['--url', other.url], NO_ENVIRONMENT),
      list(['--api-key', 'wrong']),
    ]);

    expect(found.stdout).toContain('In this workspace');
    expect(named.stdout).toBe('No clients.\n');
    expect([elsewhere.code, other.sockets]).toEqual([1, []]);
    expect(wrongKey).toMatchObject({ code: 1, stderr: expect.stringContaining('invalid_api_key') });
  });

  test('a run rides out a lost connection, and one that reaches no server starts nothing', async () => {
    const machine = await erp(shared.workspace);
    const proxy = await startProxy();
    const run = () => user.karma(['jobs', 'run', machine.clientId, 'hold', '--url', proxy.url]);
    const running = run();
    const { jobId } = await machine.offer();
    proxy.cut();
    await machine.finish(jobId);
    expect(await running).toMatchObject({ code: 0, stdout: expect.stringContaining(jobId) });

    proxy.server.close();
    expect(await run()).toMatchObject({ code: 1, stderr: expect.stringContaining('ECONNREFUSED') });
    expect(machine.offers).toHaveLength(1);
  });

  test('a name must be whole and belong to one client', async () => {
    const names = ['Twin', 'twin', 'Büro desk'];
    const [first, second, desk] = await Promise.all(names.map((name) => shared.workspace.register(name)));
    const [twins, part, whole, typo] = await Promise.all([
      user.karma(['clients', 'delete', 'Twin']),
      user.karma(['jobs', 'run', 'desk', 'hold']),
      user.karma(['clients', 'show', 'BÜRO DESK']),
      user.karma(['approvals', 'block', desk.id, 'no/such name']),
    ]);

    expect(twins.code).toBe(1);
    for (const { id } of [first, second]) expect(twins.stderr).toContain(id);
    expect(part).toMatchObject({ code: 2, stderr: expect.stringContaining('client_not_found') });
    expect(whole.stdout).toContain(desk.id);
    expect(typo).toMatchObject({ code: 0, stderr: expect.stringContaining('publishes no capability') });
    expect((await shared.workspace.api().ok('GET', '/clients')).items).toHaveLength(3);
  });
});
