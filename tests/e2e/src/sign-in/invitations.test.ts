import { eventually, sharedStack } from '@karma-rpa/testkit';
import { accept, invite, newBrowser, newEmail, operator, outcome, PASSWORD, signIn } from './people.ts';
import { SIGN_IN_STACK } from './stacks.ts';

const shared = sharedStack(SIGN_IN_STACK);

describe('invitations', () => {
  const preview = ({ token }) => newBrowser(shared.stack).call('POST', '/invitations/preview', { token });

  test('an invitation is shown once, makes one account, and signs it in', async () => {
    const { stack, workspace } = shared;
    const email = newEmail();
    const { token, ...listed } = await invite(workspace.api(), ` ${email.toUpperCase()} `, 'write');
    expect((await workspace.api().ok('GET', '/invitations')).items).toEqual([{ ...listed, email }]);
    expect((await preview({ token })).data).toEqual({
      email,
      workspaceName: 'Test',
      permission: 'write',
      hasAccount: false,
    });

    const answers = await Promise.all(
      [0, 1].map((gateway) =>
        accept(newBrowser(stack, { gateway }), { token }, PASSWORD, { name: '<b>Zoë</b>' }),
      ),
    );

    const [joined, late] = answers.sort((a, b) => a.status - b.status);
    expect(joined.data).toEqual({
      user: { id: expect.any(String), email, name: '<b>Zoë</b>', hasPassword: true },
      workspaces: [{ id: workspace.id, name: 'Test', permission: 'write' }],
    });
    expect(outcome(late)).toBe('404 link_not_valid');
    const again = await workspace.api().call('POST', '/invitations', { email, permission: 'admin' });
    expect(outcome(again)).toBe('409 already_member');
  });

  test('one that is replaced, revoked or expired opens nothing, and is pruned', async () => {
    const { stack, workspace } = shared;
    const replaced = await invite(workspace.api(), newEmail());
    const revoked = await invite(workspace.api(), replaced.email);
    const expired = await invite(workspace.api(), newEmail());
    expect(outcome(await preview(replaced))).toBe('404 link_not_valid');

    await workspace.api().ok('DELETE', `/invitations/${revoked.id}`);
    await stack.sql(`UPDATE registry.invitations SET expires_at = now() - interval '1 s' WHERE id = $1`, [
      expired.id,
    ]);

    for (const each of [expired, revoked]) {
      expect(outcome(await accept(newBrowser(stack), each))).toBe('404 link_not_valid');
    }
    await eventually(async () =>
      expect(
        await stack.sql('SELECT FROM registry.invitations WHERE workspace_id = $1', [workspace.id]),
      ).toEqual([]),
    );
  });

  test("inviting another workspace's member gives no way into the account, even by an older link", async () => {
    const { stack, workspace } = shared;
    const [early, late] = [await stack.workspace(), await stack.workspace()];
    const older = await invite(early.api(), newEmail());
    const owner = await workspace.user('admin', older.email);
    const newer = await invite(late.api(), owner.email);

    for (const link of [older, newer]) {
      const browser = newBrowser(stack);
      expect((await preview(link)).data.hasAccount).toBe(true);
      expect(outcome(await accept(browser, link, 'chosen by the inviter'))).toBe('403 wrong_password');
      expect(browser.cookies.size).toBe(0);
      for (const [path, more] of [['/session/link'], ['/session/reset', { newPassword: PASSWORD }]]) {
        expect(outcome(await browser.call('POST', path, { token: link.token, ...more }))).toBe(
          '404 link_not_valid',
        );
      }
    }
    expect((await owner.api.ok('GET', '/session')).workspaces).toHaveLength(1);

    const { data } = await accept(owner.api, newer, owner.password, { name: 'Renamed' });
    expect(data.user).toMatchObject({ id: owner.id, name: 'Test user' });
    expect(data.workspaces).toHaveLength(2);
  });

  test("whoever takes another person's email first gets none of their workspaces, and a reset evicts them", async () => {
    const { stack, workspace } = shared;
    const squatter = await (await stack.workspace()).user('admin');
    const link = await invite(workspace.api(), squatter.email, 'admin');
    const browser = newBrowser(stack);

    expect(outcome(await squatter.api.in(workspace.id).call('GET', '/clients'))).toBe(
      '403 permission_denied',
    );
    expect((await accept(browser, link)).error).toContain('password reset');

    const { token } = await operator(stack, 'user', 'reset-password', squatter.email);
    await browser.ok('POST', '/session/reset', { token, newPassword: PASSWORD, name: 'The owner' });
    expect((await accept(browser, link)).data.user.name).toBe('The owner');
    expect(outcome(await squatter.api.in(workspace.id).call('GET', '/clients'))).toBe('401 not_signed_in');
    expect(outcome(await signIn(squatter.api, squatter))).toBe('401 invalid_sign_in');
  });

  test('the operator gets an admin into a new workspace, and back into one that exists', async () => {
    const { stack } = shared;
    const email = newEmail();
    const create = (typed) =>
      operator(
        stack,
        'workspace',
        'create',
        'Plant 2',
        '--admin-email',
        typed,
        '--url',
        'https://rpa.example.com/',
      );

    expect(await create('nobody')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('email address'),
    });
    const created = await create(email.toUpperCase());

    expect(await stack.sql(`SELECT FROM registry.workspaces WHERE name = 'Plant 2'`)).toHaveLength(1);
    expect(created.stdout).toContain(`https://rpa.example.com/invite#${created.token}\n`);
    const { data } = await accept(newBrowser(stack), created);
    expect(data).toMatchObject({ user: { email }, workspaces: [{ name: 'Plant 2', permission: 'admin' }] });

    const reader = await shared.workspace.user('read');
    const promotion = await operator(stack, 'workspace', 'invite', shared.workspace.id, reader.email);
    expect((await accept(reader.api, promotion, reader.password)).data.workspaces).toMatchObject([
      { permission: 'admin' },
    ]);
  });

  test('bad input is named, and does not use a link up', async () => {
    const api = shared.workspace.api();
    const browser = newBrowser(shared.stack);
    const link = await invite(api, 'jörg+rpa@bücher.example');
    const emails = [
      '',
      'nobody',
      'admin@localhost',
      'a b@example.com',
      'a\0@example.com',
      'a\u200b@example.com',
      7,
    ];
    const refused = [
      ...[...emails, `a@${'b.'.repeat(20_000)}c`].map((email) => [
        api,
        '/invitations',
        { email, permission: 'read' },
        'email',
      ]),
      [api, '/invitations', { email: newEmail(), permission: 'owner' }, 'permission'],
      [browser, '/invitations/accept', { token: link.token, password: 'x'.repeat(257) }, 'password'],
      [browser, '/invitations/accept', { token: link.token, password: '🔑'.repeat(11) }, '12 characters'],
      [browser, '/invitations/accept', { token: link.token, password: PASSWORD, name: ' ' }, 'name'],
      [
        browser,
        '/invitations/accept',
        { token: link.token, password: PASSWORD, permission: 'admin' },
        'permission',
      ],
      [browser, '/session', { email: 'a\0@example.com', password: PASSWORD }, 'email'],
      [browser, '/session', { email: link.email, password: { $ne: '' } }, 'password'],
      [browser, '/session/link', {}, 'token'],
    ];

    for (const [caller, path, body, named] of refused) {
      const { status, error } = await caller.call('POST', path, body);
      expect([body, status, error]).toEqual([body, 400, expect.stringContaining(named)]);
    }
    expect(outcome(await api.call('DELETE', '/members/nobody'))).toBe('404 member_not_found');
    expect(outcome(await api.call('DELETE', '/invitations/none'))).toBe('404 invitation_not_found');
    expect(outcome(await api.call('GET', '/members?cursor=x'))).toBe('400 invalid_request');
    expect((await accept(browser, link)).data.user.name).toBe('jörg+rpa');
  });
});
