import { Karma } from '@karma-rpa/sdk';
import { sharedStack } from '../registry/shared-stack.ts';
import { sdkBundles } from './sdk-bundles.suite.ts';
import { sdkCalls } from './sdk-calls.suite.ts';
import { sdkLists } from './sdk-lists.suite.ts';
import { sdkQueue } from './sdk-queue.suite.ts';
import { sdkReplicas } from './sdk-replicas.suite.ts';

const shared = sharedStack({ dispatchers: 2, env: { KARMA_ACK_TIMEOUT_MS: '60000' } });

function connect(options = {}) {
  const address = shared.stack.env.KARMA_DISPATCH_ADDRESS;
  return shared.stack.own(new Karma({ address, apiKey: shared.workspace.apiKey, ...options }));
}

describe('calls', () => sdkCalls(shared, connect));
describe('bundles', () => sdkBundles(shared, connect));
describe('lists', () => sdkLists(shared, connect));
describe('pools, the queue and cancel', () => sdkQueue(shared, connect));
describe('lost replicas', () => sdkReplicas(shared, connect));
