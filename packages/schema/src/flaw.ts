import { quote } from './value.ts';

/** A rule that cannot be evaluated. */
export interface Flaw {
  /** Where it stands in the schema, as a JSON pointer. */
  pointer: string;
  /** Completes a sentence that starts with the rule. */
  problem: string;
}

export function pointerTo(parent: string, ...steps: (string | number)[]): string {
  return (
    parent + steps.map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('')
  );
}

export function describeFlaw({ pointer, problem }: Flaw): string {
  return `${quote(`#${pointer}`, 200)} ${problem}`;
}
