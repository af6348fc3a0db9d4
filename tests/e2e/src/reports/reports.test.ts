import { PATIENT } from '../jobs/scene.ts';
import { sharedStack } from '../registry/shared-stack.ts';
import { callers } from './callers.suite.ts';
import { fileQuota } from './file-quota.suite.ts';
import { files } from './files.suite.ts';
import { ourClient } from './our-client.suite.ts';
import { progress } from './progress.suite.ts';
import { storedBefore } from './stored-before.suite.ts';

const shared = sharedStack({ dispatchers: 2, env: { ...PATIENT, KARMA_PRUNE_INTERVAL_MS: '300' } });

describe('progress and logs', () => progress(shared));
describe('files', () => files(shared));
describe('the quota for files', () => fileQuota(shared));
describe('what an earlier version stored', () => storedBefore(shared));
describe('our client', () => ourClient(shared));
describe('callers', () => callers(shared));
