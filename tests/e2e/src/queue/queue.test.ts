import { TestStack } from '@karma-rpa/testkit';
import { PATIENT } from '../jobs/scene.ts';
import { cancel } from './cancel.suite.ts';
import { pools } from './pools.suite.ts';
import { rejections } from './rejections.suite.ts';
import { resources } from './resources.suite.ts';
import { rest } from './rest.suite.ts';
import { restore } from './restore.suite.ts';
import { MAX_QUEUED } from './scene.ts';
import { trouble } from './trouble.suite.ts';
import { waiting } from './waiting.suite.ts';

const scene = {};
beforeAll(async () => {
  const env = { ...PATIENT, KARMA_MAX_QUEUED_JOBS: String(MAX_QUEUED), KARMA_QUEUE_INTERVAL_MS: '50' };
  scene.stack = await TestStack.start({ gateways: 2, dispatchers: 2, env });
});
beforeEach(async () => {
  scene.workspace = await scene.stack.workspace();
});
afterEach(() => scene.stack.sql(`UPDATE dispatch.jobs SET queue_deadline = now() WHERE status = 'queued'`));
afterAll(() => scene.stack?.dispose());

describe('pools', () => pools(scene));
describe('the queue', () => waiting(scene));
describe("a machine's trouble", () => trouble(scene));
describe('rejections', () => rejections(scene));
describe('after a restore', () => restore(scene));
describe('shared resources', () => resources(scene));
describe('over REST', () => rest(scene));
describe('cancel', () => cancel(scene));
