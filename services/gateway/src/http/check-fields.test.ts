import { CALLS } from '@karma-rpa/api';
import { checkFields } from './check-fields.ts';

const ROUTES = Object.values(CALLS);

function refusal(operation, value, part = 'body') {
  try {
    checkFields(ROUTES.find(({ operationId }) => operationId === operation)[part], value, part);
  } catch (error) {
    return error;
  }
}

test.each([
  ['registerClient', {}, 'name: is required'],
  ['registerClient', [], 'body: must be a JSON object'],
  ['updateClient', {}, 'body: names nothing to change'],
  ['updateClient', { name: '' }, 'name: must not be empty'],
  ['updateClient', { name: [] }, 'name: must be text'],
  ['updateClient', { name: 'x'.repeat(201) }, 'name: can have 200 characters at most'],
  ['updateClient', { name: 'a\0' }, 'name: must not contain NUL or half a character (a lone surrogate)'],
  ['updateClient', { name: 'A', label: 'erp' }, 'label: is not a field of this call'],
  ['updateClient', { paused: 'yes' }, 'paused: must be true or false'],
  ['updateClient', { labels: 'a, b' }, 'labels: must be a list, like ["a", "b"]'],
  ['updateClient', { labels: ['a', 7] }, 'labels: has an entry that must be text'],
  ['updateClient', { labels: [...Array(51).keys()].map(String) }, 'labels: can have 50 entries at most'],
  ['updateClient', { maxConcurrentJobs: 0 }, 'maxConcurrentJobs: must be 1 or more'],
  ['updateClient', { maxConcurrentJobs: 1.5 }, 'maxConcurrentJobs: must be a whole number'],
  ['updateClient', { maxConcurrentJobs: 1e30 }, 'maxConcurrentJobs: must be 10,000 at most'],
  [
    'updateClient',
    { labels: [], addLabels: ['a'] },
    'labels: replaces the whole list, so it does not go with addLabels or removeLabels',
  ],
  [
    'updateClient',
    { addLabels: ['a'], removeLabels: ['a'] },
    'removeLabels: has "a", which addLabels has too',
  ],
  ['setApproval', { approval: 'yes' }, 'approval: must be "approved", "blocked" or "default"'],
  ['updateSubscription', { events: [] }, 'events: must not be empty'],
  [
    'updateSubscription',
    { url: 'ftp://a' },
    'url: must be a whole address that begins with https:// or http://',
  ],
])('%s with %j is told "%s"', (operation, body, message) => {
  expect(refusal(operation, body).message).toBe(message);
});

test.each([
  ['listClients', { online: 'maybe' }, 'online: must be true or false'],
  ['listClients', { limit: 'ten' }, 'limit: must be a number'],
  ['listClients', { status: ['active', 'pending'] }, 'status: must be given only once'],
  ['listClients', { page: '2' }, 'page: is not a parameter of this call'],
  [
    'listJobs',
    { since: '2030-01-31' },
    expect.stringMatching(/^since: must be a date and time with its zone/),
  ],
  ['listJobs', { clientId: 'desk' }, expect.stringMatching(/^clientId: must be an id/)],
])('%s with the query %j is told what is wanted', (operation, query, message) => {
  expect(refusal(operation, query, 'query').message).toEqual(message);
});

test("each problem comes apart too, with a list's entry at fault and no other value", () => {
  const { problems, message } = refusal('updateSubscription', {
    to: ['a@example.com', 'bob'],
    url: 'secret',
  });

  expect(problems).toEqual([
    { field: 'to', value: 'bob', message: 'must be one email address' },
    { field: 'url', message: expect.any(String) },
  ]);
  expect(message).toMatch(/^to: "bob" must be one email address; url: /);
  expect(message).not.toContain('secret');
});

test('every field of every call has words for whatever is wrong with it', () => {
  const wrong = [null, true, -1e30, 0.5, 1e30, '', '?', 'x'.repeat(3000), [], [null], ['?'], {}];
  const messages = ROUTES.flatMap(({ operationId, ...route }) =>
    ['body', 'query'].flatMap((part) =>
      Object.keys(route[part]?.shape ?? {}).flatMap((field) =>
        wrong.flatMap((value) => refusal(operationId, { [field]: value }, part)?.problems ?? []),
      ),
    ),
  ).map(({ message }) => message);

  expect(messages.length).toBeGreaterThan(1000);
  expect(messages.filter((message) => /undefined|is not valid|^[A-Z]/.test(message))).toEqual([]);
});
