import { migrations } from './migrations.suite.ts';
import { sealing } from './sealing.suite.ts';
import { secrets } from './secrets.suite.ts';
import { serviceIdentity } from './service-identity.suite.ts';
import { sharedStack } from './shared-stack.ts';
import { storedApprovals } from './stored-approvals.suite.ts';

const shared = sharedStack({ env: { KARMA_LOG_LEVEL: 'debug' } });

describe('workspaces are sealed', () => sealing(shared));
describe('service identity', () => serviceIdentity(shared));
describe('secrets', () => secrets(shared));
describe('migrations', () => migrations(shared));
describe('approvals from before they covered definitions', () => storedApprovals(shared));
