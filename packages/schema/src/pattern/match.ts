// Follows every path through a pattern at once, so that nothing is ever tried twice at one position. A library's
// linear-time engine still needs length × states steps and cannot be interrupted. This one pays as it goes.
import type { Budget } from '../bounds.ts';
import type { Move } from './backtrack.ts';

export type Pattern = (text: string, budget: Budget) => boolean;

/** With no `next`, the pattern has matched. Of several, the first is preferred. */
export interface State {
  next: State[];
  /** Consumes a character that passes. */
  takes?: (character: number) => boolean;
  /** Consumes nothing, and lets a path on only where it holds. */
  holds?: (text: string, at: number, budget: Budget) => boolean;
  /** Only in a pattern with a backreference, which `matches` cannot follow. */
  moves?: Move;
  cost: number;
  lastVisit: number;
}

export interface Automaton {
  start: State;
  /** Whether a character is a code point and not a UTF-16 unit. */
  unicode: boolean;
  /** For a lookbehind. */
  backward: boolean;
  /** Whether a match must start at the first position. */
  anchored: boolean;
}

const START_COST = 4;
let visits = 0;

export function characterAt(
  { unicode, backward }: Pick<Automaton, 'unicode' | 'backward'>,
  text: string,
  at: number,
): number {
  if (!backward) return unicode ? text.codePointAt(at)! : text.charCodeAt(at);
  const pair = unicode ? (text.codePointAt(at - 2) ?? 0) : 0;
  return pair > 0xffff ? pair : text.charCodeAt(at - 1);
}

export function matches(automaton: Automaton, text: string, from: number, budget: Budget): boolean {
  const { start, backward, anchored } = automaton;
  const end = backward ? 0 : text.length;
  let [here, ahead]: [State[], State[]] = [[start], []];
  budget.spend(START_COST);

  for (let at = from; here.length > 0;) {
    const visit = ++visits;
    const character = at === end ? -1 : characterAt(automaton, text, at);
    for (let state = here.pop(); state; state = here.pop()) {
      if (state.lastVisit === visit) continue;
      state.lastVisit = visit;
      budget.spend(state.cost);
      if (state.next.length === 0) return true;
      if (state.takes) {
        if (character !== -1 && state.takes(character)) ahead.push(state.next[0]!);
      } else if (!state.holds || state.holds(text, at, budget)) {
        for (const next of state.next) here.push(next);
      }
    }
    if (at === end) break;
    at += (character > 0xffff ? 2 : 1) * (backward ? -1 : 1);
    [here, ahead] = [ahead, here];
    if (!anchored) here.push(start);
  }
  return false;
}
