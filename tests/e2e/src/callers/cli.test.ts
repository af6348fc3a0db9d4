import { sharedStack } from '../registry/shared-stack.ts';
import { cliChanges } from './cli-changes.suite.ts';
import { cliDay } from './cli-day.suite.ts';
import { cliJobs } from './cli-jobs.suite.ts';
import { cliQueue } from './cli-queue.suite.ts';
import { cliTargets } from './cli-targets.suite.ts';

const shared = sharedStack();

describe('the manual', () => cliDay(shared));
describe('jobs', () => cliJobs(shared));
describe('pools, the queue and cancel', () => cliQueue(shared));
describe('changes and their effects', () => cliChanges(shared));
describe('servers, keys and names', () => cliTargets(shared));
