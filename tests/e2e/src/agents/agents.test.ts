import { sharedStack } from '../registry/shared-stack.ts';
import { inputChecks } from './input-checks.suite.ts';
import { mcpAnswers } from './mcp-answers.suite.ts';
import { mcpQueue } from './mcp-queue.suite.ts';
import { mcpOutage, mcpTransport } from './mcp-transport.suite.ts';
import { narrowedKeys } from './narrowed-keys.suite.ts';
import { openApi } from './openapi.suite.ts';

const shared = sharedStack({
  gateways: 2,
  notifiers: 1,
  env: { KARMA_ALLOWED_PRIVATE_RANGES: '127.0.0.1/32' },
});

describe('input is checked', () => inputChecks(shared));
describe('a narrowed key', () => narrowedKeys(shared));
describe('the OpenAPI document', () => openApi(shared));
describe('the MCP server', () => mcpTransport(shared));
describe('the agent tools', () => mcpAnswers(shared));
describe('pools, the queue and cancel for agents', () => mcpQueue(shared));
describe('while dispatch is away', () => mcpOutage(shared));
