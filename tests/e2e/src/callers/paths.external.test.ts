// One file, because the suites share the packed packages, and packing one twice at once would mix the two builds.
import { sharedStack } from '../registry/shared-stack.ts';
import { commandLines } from './command-lines.suite.ts';
import { nodeRedEditor } from './node-red-editor.suite.ts';
import { nodeRedFlows } from './node-red-flows.suite.ts';
import { sharedNodeRed } from './node-red-host.ts';
import { packedSdk } from './packed-sdk.suite.ts';
import { temporal } from './temporal.suite.ts';

const shared = sharedStack();

describe('command lines', () => commandLines(shared));
describe('the packed SDK', () => packedSdk(shared));
describe('Node-RED', () => {
  const host = sharedNodeRed(shared);
  describe('flows', () => nodeRedFlows(shared, host));
  describe('editor', () => nodeRedEditor(shared, host));
});
describe('Temporal', () => temporal(shared));
