import { sharedStack } from '@karma-rpa/testkit';
import { accept, invite, newBrowser, newEmail, operator, signIn } from './people.ts';
import { SIGN_IN_STACK } from './stacks.ts';

const shared = sharedStack(SIGN_IN_STACK);

describe('secrets', () => {
  test('no password, link or cookie is logged or stored in clear, and equal passwords hash apart', async () => {
    const { stack, workspace } = shared;
    const [password, wrong, misplaced] = [
      'the right password',
      'a wrong password',
      'typed into the email field',
    ];
    const links = await Promise.all([1, 2, 3].map(() => invite(workspace.api(), newEmail())));
    const browser = newBrowser(stack);
    for (const link of links.slice(0, 2)) await accept(browser, link, password);
    await browser.in(workspace.id).ok('GET', '/jobs');
    await signIn(browser, { email: links[0].email, password: wrong });
    await signIn(browser, { email: misplaced, password });
    const reset = await operator(stack, 'user', 'reset-password', links[0].email);

    const [{ stored }] = await stack.sql(
      `SELECT concat(schema_to_xml('registry', true, false, ''), schema_to_xml('dispatch', true, false, '')) AS stored`,
    );

    const tokens = [...links, reset].map(({ token }) => token);
    const everything = stored + stack.logs();
    expect(stored).toContain(links[2].email);
    expect(browser.cookies.size).toBe(2);
    for (const secret of [password, wrong, misplaced, ...tokens, ...browser.cookies.values()]) {
      expect(everything.includes(secret.slice(-30)) && secret).toBe(false);
    }
    expect(everything.match(/karma_(login|pass|browser|invite|link|reset)_/g)).toBeNull();
    const hashes = await stack.sql(
      'SELECT DISTINCT password_hash AS hash FROM registry.users WHERE email = ANY ($1)',
      [links.map(({ email }) => email)],
    );
    expect(hashes).toEqual(Array(2).fill({ hash: expect.stringMatching(/^scrypt\$32768\$8\$3\$/) }));
  });
});
