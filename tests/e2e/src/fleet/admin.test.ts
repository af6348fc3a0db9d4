import { sharedStack } from '../registry/shared-stack.ts';
import { enrolmentKeys } from './enrolment-keys.suite.ts';
import { images } from './images.suite.ts';
import { pools } from './pools.suite.ts';
import { resources } from './resources.suite.ts';

const shared = sharedStack({ registries: 2, gateways: 2 });

describe('labels, pools and pauses', () => pools(shared));
describe('shared resources', () => resources(shared));
describe('enrolment keys', () => enrolmentKeys(shared));
describe('golden images', () => images(shared));
