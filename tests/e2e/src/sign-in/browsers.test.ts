import { sharedStack } from '@karma-rpa/testkit';
import { newBrowser, outcome, signIn } from './people.ts';
import { SIGN_IN_STACK } from './stacks.ts';

const shared = sharedStack(SIGN_IN_STACK);

describe('cookies and forged requests', () => {
  const attributesOf = ({ headers }) =>
    headers.getSetCookie().map((line) => line.replace(/=[^;]*/, '').replace(/Expires[^;]*; /, ''));

  test('cookies are HttpOnly and SameSite, and Secure behind a proxy that ends TLS', async () => {
    const user = await shared.workspace.user('read');
    const https = [{ 'x-forwarded-proto': 'https' }, { origin: shared.stack.url.replace('http', 'https') }];

    expect(attributesOf(await signIn(user.api, user))).toEqual([
      'karma_login; Path=/; HttpOnly; SameSite=Strict',
      'karma_browser; Path=/; HttpOnly; SameSite=Strict',
    ]);
    for (const headers of https) {
      const browser = newBrowser(shared.stack);
      expect(attributesOf(await signIn(browser.with(headers), user))).toEqual([
        '__Host-karma_login; Path=/; HttpOnly; Secure; SameSite=Strict',
        '__Host-karma_browser; Path=/; HttpOnly; Secure; SameSite=Strict',
      ]);
      expect(outcome(await browser.call('GET', '/session'))).toBe('200');
      // Such a cookie could have been planted by a sibling domain.
      expect(outcome(await user.api.with(headers).call('GET', '/session'))).toBe('401 not_signed_in');
    }
  });

  test("only a request from the site's own pages may use a login, or start or end one", async () => {
    const user = await shared.workspace.user('admin');
    const { url } = shared.stack;
    const bare = user.api.with({ 'x-karma-console': undefined });
    const foreign = [
      { 'sec-fetch-site': 'cross-site' },
      { 'sec-fetch-site': 'same-site' },
      { 'sec-fetch-site': 'cross-site', origin: url },
      { origin: 'https://elsewhere.example' },
      { origin: shared.stack.gateways[1].url },
      { origin: 'null' },
      { origin: url, 'x-forwarded-proto': 'https' },
    ];
    const calls = [
      ['POST', '/clients', { name: 'Forged' }],
      ['GET', '/clients'],
      ['POST', '/session', { email: user.email, password: user.password }],
      ['DELETE', '/session'],
      ['POST', '/session/password', { currentPassword: user.password, newPassword: 'chosen by a forger' }],
      ['POST', '/session/link', { token: 'any' }],
      ['POST', '/session/reset', { token: 'any', newPassword: 'chosen by a forger' }],
      ['POST', '/invitations/accept', { token: 'any', password: 'chosen by a forger' }],
    ];
    user.api.cookies.set('__Host-karma_login', user.api.cookies.get('karma_login'));

    for (const api of [bare, ...foreign.flatMap((headers) => [bare.with(headers), user.api.with(headers)])]) {
      for (const call of calls) {
        const answer = await api.call(...call);
        expect([api.headers, call, outcome(answer)]).toEqual([api.headers, call, '403 cross_site_request']);
      }
    }
    for (const headers of [
      { 'x-karma-console': '1' },
      { 'sec-fetch-site': 'same-origin' },
      { origin: url },
    ]) {
      await bare.with(headers).ok('POST', '/clients', { name: 'Honest' });
    }
    expect((await user.api.ok('GET', '/clients')).items.map(({ name }) => name)).toEqual(
      Array(3).fill('Honest'),
    );
  });

  test("no other site is allowed to send the console's header", async () => {
    const { headers } = await fetch(`${shared.stack.url}/api/rpa/clients`, {
      method: 'OPTIONS',
      headers: {
        origin: 'https://elsewhere.example',
        'access-control-request-method': 'POST',
        'access-control-request-headers': 'x-karma-console',
      },
    });
    expect([...headers.keys()].filter((name) => name.startsWith('access-control'))).toEqual([]);
  });

  test("an API key comes before a login, a proxy's Basic password does not, and a broken cookie is none", async () => {
    const { api } = await shared.workspace.user('read');
    const keysWith = async (authorization) => outcome(await api.with({ authorization }).call('GET', '/keys'));

    expect(await keysWith(`Bearer ${shared.workspace.apiKey}`)).toBe('200');
    expect(await keysWith('Bearer wrong')).toBe('401 invalid_api_key');
    expect(await keysWith('Basic YTpi')).toBe('403 permission_denied');
    for (const cookie of [
      'karma_login=%00%',
      'karma_login=%00',
      ';;=;"',
      `karma_login=${'x'.repeat(4000)}`,
    ]) {
      expect(outcome(await api.with({ cookie }).call('GET', '/clients'))).toBe('401 not_signed_in');
    }
  });
});
