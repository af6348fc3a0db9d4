import { isDeepStrictEqual } from 'node:util';
import { TestStack, type TestStackOptions } from './stack.ts';

export interface Loan {
  stack: TestStack;
  giveBack(): Promise<void>;
}

const kept = new Map<TestStack, TestStackOptions>();

function pidsOf(stack: TestStack): (number | undefined)[] {
  const { gateways, dispatchers, registries, notifiers, postgres, redis } = stack;
  return [...gateways, ...dispatchers, ...registries, ...notifiers, postgres, redis].map((each) => each?.pid);
}

/** The stack that an earlier borrower of the same options gave back, or else a new one. */
export async function borrowStack(options: TestStackOptions): Promise<Loan> {
  const [idle] =
    [...kept].find(([, startedWith]) => isDeepStrictEqual(startedWith, structuredClone(options))) ?? [];
  const stack = idle ?? (await TestStack.start(options));
  kept.delete(stack);
  const pids = pidsOf(stack);
  return {
    stack,
    async giveBack() {
      // A process that was stopped, restarted or added may have other settings, or peers that still miss it.
      if (!isDeepStrictEqual(pidsOf(stack), pids)) return stack.dispose();
      await stack.closeOwned();
      // Options come from a test file's realm, and objects of two realms are never strictly equal.
      kept.set(stack, structuredClone(options));
    },
  };
}

export async function disposeOfKeptStacks(): Promise<void> {
  await Promise.all([...kept.keys()].map((stack) => stack.dispose()));
  kept.clear();
}
