import { jest } from '@jest/globals';
import { RpcServer, Security } from '@karma-rpa/rpc';
import { DispatchServiceService, Job } from '@karma-rpa/rpc/dispatch';
import { createLogger } from '@karma-rpa/runtime';
import { Caller, reservePorts } from '@karma-rpa/testkit';

afterEach(() => jest.useRealTimers());

test("a call outlives its connection's maximum age by the whole of Max Wait", async () => {
  const ports = await reservePorts();
  jest.useFakeTimers({ advanceTimers: true, doNotFake: ['nextTick', 'setImmediate', 'queueMicrotask'] });
  const security = new Security('dispatch', { clusterSecret: ['s'.repeat(32)] });
  const server = new RpcServer(security, createLogger('test', 'silent'), 30_000);
  const arrived = new Promise((resolve) => {
    server.addPublic(DispatchServiceService, { runJob: () => new Promise((respond) => resolve(respond)) });
  });
  await server.listen('127.0.0.1', ports.port);
  const caller = new Caller(`127.0.0.1:${ports.port}`);

  const outcome = caller.runJob({}, 700_000).catch((error) => error);
  const respond = await arrived;
  for (let seconds = 0; seconds < 600; seconds += 5) {
    jest.advanceTimersByTime(5000);
    await new Promise(setImmediate);
  }
  respond({ job: Job.create({ success: true }) });

  const { success, message } = await outcome;
  caller.close();
  await server.drain();
  ports.close();
  expect({ success, message }).toEqual({ success: true });
});
