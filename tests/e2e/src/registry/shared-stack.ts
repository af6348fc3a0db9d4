import { TestStack } from '@karma-rpa/testkit';

/** One stack for all the suites of a test file, and a fresh workspace for each test. */
export function sharedStack(options = {}) {
  const shared = { stack: undefined, workspace: undefined };
  beforeAll(async () => void (shared.stack = await TestStack.start(options)));
  beforeEach(async () => void (shared.workspace = await shared.stack.workspace()));
  afterAll(() => shared.stack?.dispose());
  return shared;
}

/** Starts one more replica, with settings of its own. */
export async function startReplica(stack, role, env) {
  const replica = stack.addReplica(role);
  Object.assign(replica.program.options.env, env);
  await replica.start();
  return replica;
}
