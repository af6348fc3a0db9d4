// A backreference depends on the path that led to it, so its pattern's paths are tried one by one. That can take
// very long, and the budget ends it.
import { COST, SCHEMA_LIMITS, TooCostly, type Budget } from '../bounds.ts';
import { folded } from './characters.ts';
import { characterAt, type Automaton, type State } from './match.ts';
import type { Flags } from './syntax.ts';

/** How far a path has come, and the positions that it has noted, such as those of a group's ends. */
export interface Path {
  at: number;
  marks: readonly (number | undefined)[];
}

/** Gives the path as it goes on, if it does. */
export type Move = (path: Path, text: string, budget: Budget) => Path | undefined;

/** The end of the first path that matches from here. */
export function follow(automaton: Automaton, text: string, from: Path, budget: Budget): Path | undefined {
  const { start, backward } = automaton;
  const open: [State, Path][] = [[start, from]];
  while (open.length > 0) {
    let [state, path]: [State, Path | undefined] = open.pop()!;
    while (path) {
      budget.spend(COST.backtracking + state.cost);
      const { next, takes, holds, moves } = state;
      if (next.length === 0) return path;
      if (moves) path = moves(path, text, budget);
      else if (holds && !holds(text, path.at, budget)) break;
      else if (takes) {
        if (path.at === (backward ? 0 : text.length)) break;
        const character = characterAt(automaton, text, path.at);
        if (!takes(character)) break;
        path = { at: path.at + (character > 0xffff ? 2 : 1) * (backward ? -1 : 1), marks: path.marks };
      }
      for (let other = next.length - 1; other > 0; other--) open.push([next[other]!, path!]);
      if (open.length > SCHEMA_LIMITS.openChoices) throw new TooCostly();
      state = next[0]!;
    }
  }
  return undefined;
}

export function backtracks(automaton: Automaton, text: string, budget: Budget): boolean {
  for (let at = 0; ; at += characterAt(automaton, text, at) > 0xffff ? 2 : 1) {
    if (follow(automaton, text, { at, marks: [] }, budget)) return true;
    if (automaton.anchored || at === text.length) return false;
  }
}

/** A move that changes the marks. */
export function marking(change: (marks: (number | undefined)[], at: number) => void): Move {
  return ({ at, marks }, _text, budget) => {
    budget.spend(2 * COST.backtracking + marks.length);
    const changed = [...marks];
    change(changed, at);
    return { at, marks: changed };
  };
}

/** Takes the text that a group took. Each of `slots` is a mark with a group's start, and its end is in the next. */
export function repeating(slots: number[], flags: Flags, backward: boolean): Move {
  return (path, text, budget) => {
    const { at, marks } = path;
    const slot = slots.find((each) => marks[each] !== undefined);
    // A group that has matched nothing yet fails in Python, and is empty in JavaScript.
    if (slot === undefined) return flags.python ? undefined : path;
    const [start, length] = [marks[slot]!, marks[slot + 1]! - marks[slot]!];
    const from = backward ? at - length : at;
    if (from < 0 || from + length > text.length) return undefined;
    const forward = { unicode: flags.unicode, backward: false };
    for (let offset = 0; offset < length;) {
      budget.spend(COST.backtracking);
      const character = characterAt(forward, text, start + offset);
      if (folded(character, flags) !== folded(characterAt(forward, text, from + offset), flags))
        return undefined;
      offset += character > 0xffff ? 2 : 1;
    }
    return { at: backward ? from : from + length, marks };
  };
}
