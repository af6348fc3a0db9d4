import { PATIENT } from '../jobs/scene.ts';
import { sharedStack } from '../registry/shared-stack.ts';
import { clientFigures } from './client-figures.suite.ts';
import { files } from './files.suite.ts';
import { jobFilters } from './job-filters.suite.ts';
import { review } from './review.suite.ts';

const shared = sharedStack({ env: { ...PATIENT, KARMA_PRUNE_INTERVAL_MS: '200' } });

describe("the console's files", () => files(shared));
describe('figures of clients', () => clientFigures(shared));
describe('job filters', () => jobFilters(shared));
describe('reviewing jobs', () => review(shared));
