import { sharedStack } from '../registry/shared-stack.ts';
import { browsers } from './browsers.suite.ts';
import { invitations } from './invitations.suite.ts';
import { logins } from './logins.suite.ts';
import { members } from './members.suite.ts';
import { passwords } from './passwords.suite.ts';
import { ATTEMPTS } from './people.ts';
import { secrets } from './secrets.suite.ts';
import { throttling } from './throttling.suite.ts';

const shared = sharedStack({
  gateways: 2,
  registries: 2,
  notifiers: 1,
  env: {
    KARMA_LOG_LEVEL: 'debug',
    KARMA_SIGN_IN_ATTEMPTS: String(ATTEMPTS),
    KARMA_PRUNE_INTERVAL_MS: '500',
    KARMA_TRUSTED_PROXIES: 'loopback',
  },
});

describe('logins', () => logins(shared));
describe('cookies and forged requests', () => browsers(shared));
describe('members', () => members(shared));
describe('invitations', () => invitations(shared));
describe('passwords', () => passwords(shared));
describe('secrets', () => secrets(shared));
// Last, because it stops Redis.
describe('throttling', () => throttling(shared));
