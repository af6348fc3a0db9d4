import { isDeepStrictEqual } from 'node:util';
import { eventually } from './eventually.ts';
import { TestStack, type TestStackOptions } from './stack.ts';

export interface Loan {
  stack: TestStack;
  giveBack(): Promise<void>;
}

/** By the JSON of their options. */
const kept = new Map<string, TestStack>();

/** What cannot be put right again: other replicas or settings, or a store that its clients may still be missing. */
function setupOf({ services, postgres, redis }: TestStack): unknown {
  return [services.map(({ program }) => ({ ...program.options.env })), postgres?.pid, redis?.pid];
}

const pidsOf = ({ services }: TestStack): unknown => services.map(({ pid }) => pid);

/** Starts what is stopped, and waits until a job runs between every gateway and every dispatch replica. */
async function recover(stack: TestStack): Promise<void> {
  await Promise.all(stack.services.map((service) => service.start()));
  const workspace = await eventually(() => stack.workspace());
  for (const via of stack.gateways.keys()) {
    for (const dispatcher of stack.dispatchers.keys()) {
      await eventually(async () => {
        const { clientId } = await workspace.machine({ via });
        const { success, error } = await workspace
          .caller(dispatcher)
          .runJob({ clientId, capability: 'echo' });
        if (!success) throw new Error(error);
      });
    }
    await eventually(() => workspace.api(via).ok('GET', '/jobs'));
  }
  await stack.closeOwned();
}

const needsRecovery = new WeakSet<TestStack>();

/** The stack that an earlier borrower of the same options gave back, or else a new one. */
export async function borrowStack(options: TestStackOptions): Promise<Loan> {
  const key = JSON.stringify(options);
  const stack = kept.get(key) ?? (await TestStack.start(options));
  kept.set(key, stack);
  if (needsRecovery.delete(stack)) await recover(stack);
  const [setup, pids] = [setupOf(stack), pidsOf(stack)];
  return {
    stack,
    async giveBack() {
      if (!isDeepStrictEqual(setupOf(stack), setup)) {
        kept.delete(key);
        return stack.dispose();
      }
      if (!isDeepStrictEqual(pidsOf(stack), pids)) needsRecovery.add(stack);
      await stack.closeOwned();
    },
  };
}

export async function disposeOfKeptStacks(): Promise<void> {
  await Promise.all([...kept.values()].map((stack) => stack.dispose()));
  kept.clear();
}
