import { sharedStack } from '@karma-rpa/testkit';
import { CONSOLE_API_STACK } from './stacks.ts';

const shared = sharedStack(CONSOLE_API_STACK);

describe("the console's files", () => {
  const get = (path) => fetch(shared.stack.url + path);

  test('each page comes with a strict policy and a nonce of its own', async () => {
    const nonces = new Set();
    const paths = ['/', '/sign-in', `/w/${shared.workspace.id}/jobs?capability=echo`];
    for (const path of paths) {
      const answer = await get(path);
      const policy = answer.headers.get('content-security-policy');
      const [, nonce] = /'nonce-(.+?)'/.exec(policy);
      nonces.add(nonce);
      expect(await answer.text()).toContain(`nonce="${nonce}"`);
      expect(policy).toMatch(/^default-src 'none'; script-src 'self';/);
      expect(policy).not.toContain('unsafe');
      expect(answer.headers.get('cache-control')).toBe('no-store');
    }
    expect(nonces.size).toBe(paths.length);
  });

  test('its script is compressed and cached for good, and no other file is served', async () => {
    const [script] = /\/assets\/[\w-]+\.js/.exec(await (await get('/')).text());

    const answer = await get(script);

    expect(await answer.text()).toContain('Add client');
    expect(Object.fromEntries(answer.headers)).toMatchObject({
      'content-type': expect.stringContaining('javascript'),
      'content-encoding': 'gzip',
      'cache-control': expect.stringContaining('immutable'),
    });
    for (const path of ['/assets/gone.js', '/assets/..%2f..%2fkarma-rpa.js', '/assets/%', '/api/rpa/none']) {
      expect([path, (await get(path)).status]).toEqual([path, 404]);
    }
  });
});
