import type { NodeAPI } from 'node-red';
import { registerJobNode } from './job-node.ts';
import { servePickers } from './pickers.ts';
import { registerServerNode } from './server-node.ts';

export type { Payload } from './payload.ts';

/** @internal Declared, it would make a user of `Payload` install Node-RED's types. */
export default function register(red: NodeAPI): void {
  registerServerNode(red);
  registerJobNode(red);
  servePickers(red);
}
