import { existsSync, readFileSync } from 'node:fs';

export const processesOf = (stack) => [
  ...stack.gateways,
  ...stack.dispatchers,
  ...stack.registries,
  ...stack.notifiers,
  stack.postgres,
  stack.redis,
];

/** A zombie counts as gone: in a container, nothing may be there to reap it. */
export function isRunning({ pid }) {
  try {
    process.kill(pid, 0);
    return !existsSync('/proc') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
