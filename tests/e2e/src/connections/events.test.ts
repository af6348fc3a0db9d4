import { sharedStack } from '../registry/shared-stack.ts';
import { manifests } from './manifests.suite.ts';
import { presence } from './presence.suite.ts';

const shared = sharedStack({ env: { KARMA_LEASE_RENEWAL_MS: '200', KARMA_GATEWAY_LEASE_MS: '5000' } });

describe.each(['websocket', 'polling'])('manifests on %s', (transport) => manifests(shared, transport));
describe('presence', () => presence(shared));
