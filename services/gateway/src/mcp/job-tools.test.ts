import { internal } from '@karma-rpa/runtime';
import { answerRequest } from './server.ts';

test.each([
  [
    'dispatch_job',
    { clientId: 'client', capability: 'name', idempotencyKey: 'po-1' },
    { mayHaveRun: true, idempotencyKey: 'po-1' },
    false,
  ],
  ['check_status', { jobId: 'job' }, {}, true],
])(
  "%s does not retry a fault of the server's, and tells the agent not to",
  async (name, args, fields, isError) => {
    let calls = 0;
    const fail = () => (calls++, Promise.reject(internal()));
    const body = JSON.stringify({
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name, arguments: args },
    });
    const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };

    const response = await answerRequest(
      { method: 'POST', headers },
      { dispatch: { dispatchJob: fail, getJob: fail }, caller: {}, log: { info() {} }, body },
      JSON.parse(body),
    );

    expect(JSON.parse(/\{.*\}/.exec(await response.text())[0]).result).toMatchObject({
      structuredContent: {
        ...fields,
        reason: 'internal_error',
        next: { action: 'ask_user', advice: expect.stringMatching(/may have/) },
      },
      isError,
    });
    expect(calls).toBe(1);
  },
);
