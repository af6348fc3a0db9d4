import { Karma } from '@karma-rpa/sdk';
import { sharedStack } from '@karma-rpa/testkit';

/** A stack with two dispatch replicas, and a way to connect the SDK to both in the test's workspace. */
export function sharedSdkStack() {
  const shared = sharedStack({ dispatchers: 2, env: { KARMA_ACK_TIMEOUT_MS: '60000' } });
  function connect(options = {}) {
    const address = shared.stack.env.KARMA_DISPATCH_ADDRESS;
    return shared.stack.own(new Karma({ address, apiKey: shared.workspace.apiKey, ...options }));
  }
  return { shared, connect };
}
