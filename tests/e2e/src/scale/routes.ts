import { Agent } from 'node:http';
import { connect } from 'node:net';

/** Socket options that send each new TCP connection to the gateway that `pick` names, as a load balancer would. */
export function routedBy(pick, more = {}) {
  const agent = new Agent();
  agent.createConnection = () => connect(Number(new URL(pick().url).port), '127.0.0.1');
  return { agent, ...more };
}

export function roundRobin(gateways, first = 0) {
  let turn = first;
  return () => gateways[turn++ % gateways.length];
}

export const RECONNECTING = { reconnection: true, reconnectionDelay: 50, reconnectionDelayMax: 200 };

export async function metric(replica, name) {
  const text = await (await fetch(`${replica.opsUrl}/metrics`)).text();
  const lines = text.split('\n').filter((line) => line.startsWith(`${name} `) || line.startsWith(`${name}{`));
  return lines.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

/** Restarts a replica with more settings. */
export async function restartWith(replica, env) {
  await replica.stop();
  Object.assign(replica.program.options.env, env);
  await replica.start();
}
