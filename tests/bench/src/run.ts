import { GROUPS } from './parts/index.ts';
import type { Findings } from './report/results.ts';
import type { Bench } from './rounds.ts';

export const BROKEN = 'it runs to its end';

/** Runs the named parts. One that breaks counts as missed, and the next gets fresh processes. */
export async function* runParts(bench: Bench, names: string[]): AsyncGenerator<Findings> {
  for (const group of GROUPS) {
    const scope = bench.scope.child();
    let runPart: ((name: string) => Promise<Findings>) | undefined;
    for (const name of group.names.filter((each) => names.includes(each))) {
      try {
        if (!runPart) bench.say(`starting and warming up for ${name}`);
        runPart ??= await group.start({ ...bench, scope });
        bench.say(`measuring ${name}`);
        yield await runPart(name);
      } catch (error) {
        const result = `broke: ${(error as Error).message.replace(/\s+/g, ' ')}`;
        bench.say(`${name} ${result}`);
        yield { tables: [], verdicts: [{ id: name, measure: name, result, mustReach: BROKEN, met: false }] };
        runPart = undefined;
        await scope.close();
      }
    }
    await scope.close();
  }
}
