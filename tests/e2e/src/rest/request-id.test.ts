import { eventually, sharedStack } from '@karma-rpa/testkit';

const shared = sharedStack();

async function send(path, requestId, body) {
  const response = await fetch(shared.stack.url + path, {
    method: body ? 'POST' : 'GET',
    headers: {
      authorization: `Bearer ${shared.workspace.api().apiKey}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...(requestId && { 'x-request-id': requestId }),
    },
    body,
  });
  return {
    id: response.headers.get('x-request-id'),
    body: JSON.parse(/\{.*\}/.exec(await response.text())[0]),
  };
}

test('every answer has an id of its own, and a failure repeats it', async () => {
  const success = await send('/api/rpa/workspace');
  const failures = [
    await send('/api/rpa/jobs/none'),
    await send('/api/rpa/nothing'),
    await send('/api/rpa/jobs', undefined, '{'),
    await send('/api/rpa/jobs', undefined, '{"pool":"none","capability":"echo"}'),
  ];

  expect(success).toMatchObject({ id: expect.any(String), body: { success: true } });
  for (const { id, body } of failures) expect(body).toMatchObject({ success: false, requestId: id });
  expect(new Set([success, ...failures].map(({ id }) => id)).size).toBe(5);
});

test("a caller's id is kept, unless it is unfit for a log", async () => {
  expect(await send('/api/rpa/jobs/none', 'po-4711:2')).toMatchObject({
    id: 'po-4711:2',
    body: { requestId: 'po-4711:2' },
  });
  for (const unfit of ['two words', 'x'.repeat(65)])
    expect((await send('/healthz', unfit)).id).toMatch(/^[\da-f-]{36}$/);
});

test("an agent's failed call and refused request have it too", async () => {
  const params = { name: 'check_status', arguments: { jobId: 'none' } };
  const call = await send(
    '/mcp',
    'one',
    JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
  );
  const batch = await send('/mcp', 'two', '[]');

  expect(call).toMatchObject({
    id: 'one',
    body: { result: { structuredContent: { reason: 'job_not_found', requestId: 'one' } } },
  });
  expect(batch).toMatchObject({ id: 'two', body: { error: { data: { requestId: 'two' } } } });
});

test.each([
  ['/api/rpa/jobs', '{', [['gateway', 'invalid_json']]],
  [
    '/api/rpa/jobs/none',
    undefined,
    [
      ['dispatch', 'job_not_found'],
      ['gateway', 'job_not_found'],
    ],
  ],
])('the id of a failed %s finds a line in each service that it reached', async (path, body, expected) => {
  // Other tests may have used up this second's lines, so each try has an id of its own.
  await eventually(async () => {
    const { id } = await send(path, undefined, body);
    await eventually(() => {
      const lines = shared.stack
        .logs()
        .split('\n')
        .filter((line) => line.includes(id));
      expect(
        lines
          .map((line) => JSON.parse(line))
          .map(({ service, reason }) => [service, reason])
          .sort(),
      ).toEqual(expected);
    }, 2000);
  });
});
