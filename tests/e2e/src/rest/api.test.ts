import { sharedStack } from '../registry/shared-stack.ts';
import { approvals } from './approvals.suite.ts';
import { audit } from './audit.suite.ts';
import { badInput } from './bad-input.suite.ts';
import { edits } from './edits.suite.ts';
import { lists } from './lists.suite.ts';
import { permissions } from './permissions.suite.ts';
import { settings } from './settings.suite.ts';

const shared = sharedStack();

describe('API keys and permissions', () => permissions(shared));
describe('limits and approvals', () => settings(shared));
describe('what an approval covers', () => approvals(shared));
describe('lists of names', () => edits(shared));
describe('the audit log', () => audit(shared));
describe('lists', () => lists(shared));
describe('bad input', () => badInput(shared));
