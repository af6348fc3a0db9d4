import { proxyFor } from './proxy.ts';

const original = process.env;
afterEach(() => (process.env = original));

test.each([
  ['100%', '100%'],
  ['50%off', '50%off'],
  ['a%de', 'a%de'],
  ['p%40ss%', 'p@ss%'],
  ['%C3%BC@%', 'ü@%'],
  ['12#a/b?c', '12#a/b?c'],
])("a proxy's password written as %s is %s", (written, meant) => {
  process.env = { HTTPS_PROXY: `http://ops:${written}@proxy.test:8080` };
  const { password, host } = proxyFor(new URL('https://rpa.test'));
  expect([decodeURIComponent(password), host]).toEqual([meant, 'proxy.test:8080']);
});

test.each([
  ['10.1.2.3', false],
  ['11.1.2.3', true],
  ['[fd00::7]', false],
  ['[2001:db8::1]', false],
  ['[2001:db8::2]', true],
  ['rpa.corp.test', false],
  ['rpa.test', true],
])('with ranges in NO_PROXY, %s goes through the proxy: %s', (host, isProxied) => {
  process.env = {
    HTTPS_PROXY: 'proxy.test:8080',
    NO_PROXY: '.corp.test, 10.0.0.0/8,fd00::/8,2001:db8::1,11.0.0.0/99',
  };
  expect(proxyFor(new URL(`https://${host}`)) !== undefined).toBe(isProxied);
});
