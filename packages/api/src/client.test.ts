import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { RawJson, stringifyJson } from '@karma-rpa/protocol';
import { ApiClient, ApiError, NoAnswer } from './client.ts';

let server, api, requests, answers;
beforeEach(async () => {
  [requests, answers] = [[], []];
  server = createServer(async (request, response) => {
    requests.push(`${request.method} ${request.url} ${await text(request)}`.trim());
    const [status, body] = answers.shift();
    response.writeHead(status, { location: '/elsewhere' }).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  api = new ApiClient(`http://127.0.0.1:${server.address().port}`, {});
});
afterEach(() => server.close().closeAllConnections());

const success = (data) => [200, `{"success":true,"data":${data}}`];

test('an input and an output keep their digits and their spelling', async () => {
  const job = '{"output":{"2":1.0,"1":12345678901234567890},"lateResult":{"output":null},"priority":1}';
  answers.push(success(job));

  const data = await api.call('POST /jobs', { body: { capability: 'a', input: new RawJson('[1e400]') } });

  expect(requests).toEqual(['POST /api/rpa/jobs {"capability":"a","input":[1e400]}']);
  expect(data).toMatchObject({ lateResult: { output: null }, priority: 1 });
  expect(stringifyJson(data)).toBe(job);
});

test('a value stays in its segment of the path, or nothing is sent', async () => {
  answers.push(success('{}'));
  const pause = (label) => api.call('PATCH /pools/{label}', { params: { label } });

  await pause('a/b?$&');
  for (const label of ['', '.', '..']) await expect(pause(label)).rejects.toBeInstanceOf(ApiError);

  expect(requests).toEqual(['PATCH /api/rpa/pools/a%2Fb%3F%24%26']);
});

test('a list is followed with the same filters, to its end or to the most that is wanted', async () => {
  const [first, last] = [
    success('{"items":[1,2],"nextCursor":"c"}'),
    success('{"items":[3],"nextCursor":null}'),
  ];
  answers.push(first, last, first);

  expect(await api.list('GET /clients', { query: { online: false, search: undefined } })).toEqual([1, 2, 3]);
  expect(await api.list('GET /clients', {}, 2)).toEqual([1, 2]);

  expect(requests.map((request) => request.split('?')[1])).toEqual([
    'online=false&limit=200',
    'online=false&limit=200&cursor=c',
    'limit=2',
  ]);
});

test("a failure of ours is told from a stranger's answer, a redirect and no answer", async () => {
  const failure = { success: false, error: 'No.', reason: 'rate_limit', retryAfterSeconds: 3 };
  answers.push([429, JSON.stringify(failure)], [502, '<html>'], [307, ''], [200, 'null']);
  const next = () => api.call('GET /workspace', {}).catch((error) => error);

  expect(await next()).toMatchObject({ constructor: ApiError, status: 429, failure });
  for (const status of [502, 307, 200]) expect(await next()).toMatchObject({ constructor: NoAnswer, status });
  server.close().closeAllConnections();
  expect(await next()).toMatchObject({ constructor: NoAnswer, status: undefined, cause: expect.anything() });
});
