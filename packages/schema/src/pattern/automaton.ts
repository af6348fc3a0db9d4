import type { AST } from '@eslint-community/regexpp';
import { follow, marking, repeating, type Move } from './backtrack.ts';
import { characterCost, characterTest, lineEndTest, wordTest, type CharacterNode } from './characters.ts';
import { characterAt, matches, type Automaton, type State } from './match.ts';
import { flagsWithin, type Flags } from './syntax.ts';

interface Mode {
  flags: Flags;
  backward: boolean;
}

function state(next: State[], { takes, holds, moves, cost = 1 }: Partial<State> = {}): State {
  return { next, takes, holds, moves, cost, lastVisit: 0 };
}

function edgeTest(node: AST.BoundaryAssertion, flags: Flags): State['holds'] {
  if (node.kind === 'word') {
    const isWord = wordTest(flags);
    const [before, after] = [true, false].map((backward) => ({ unicode: flags.unicode, backward }));
    return (text, at) => {
      const wasWord = at > 0 && isWord(characterAt(before!, text, at));
      return (wasWord !== (at < text.length && isWord(characterAt(after!, text, at)))) !== node.negate;
    };
  }
  const [{ multiline }, isLineEnd] = [flags, lineEndTest(flags)];
  return node.kind === 'start'
    ? (text, at) => at === 0 || (multiline && isLineEnd(text.charCodeAt(at - 1)))
    : (text, at) => at === text.length || (multiline && isLineEnd(text.charCodeAt(at)));
}

/** Turns one pattern into an automaton. Each part is built onto the state that follows it. */
export class Builder {
  private readonly characters = new Map<CharacterNode, Pick<State, 'takes' | 'cost'>>();
  private readonly slots = new Map<AST.Node, number>();

  /** @param referenced The groups that a backreference names. With any, the automaton is one for `follow`. */
  constructor(private readonly referenced: AST.CapturingGroup[]) {}

  automaton(node: { alternatives: AST.Alternative[] }, mode: Mode, anchored: boolean): Automaton {
    const start = this.choice(node.alternatives, state([]), mode);
    return { start, unicode: mode.flags.unicode, backward: mode.backward, anchored };
  }

  /** The first of a node's three marks: the start and end of what it took, and where it was last entered. */
  private slot(node: AST.Node): number {
    if (!this.slots.has(node)) this.slots.set(node, 3 * this.slots.size);
    return this.slots.get(node)!;
  }

  private entering(node: AST.Node, next: State): State {
    const slot = this.slot(node);
    return state([next], { moves: marking((marks, at) => (marks[slot + 2] = at)) });
  }

  private choice(alternatives: AST.Alternative[], next: State, mode: Mode): State {
    const starts = alternatives.map(({ elements }) => {
      if (elements.length === 0) return state([next]);
      const lastFirst = mode.backward ? elements : elements.toReversed();
      return lastFirst.reduce((after, element) => this.element(element, after, mode), next);
    });
    return state(starts, { cost: starts.length });
  }

  private element(node: AST.Element, next: State, mode: Mode): State {
    const { flags, backward } = mode;
    switch (node.type) {
      case 'Character':
      case 'CharacterSet':
      case 'CharacterClass':
        if (!this.characters.has(node)) {
          const cost = Math.ceil(characterCost(node, flags));
          this.characters.set(node, { takes: characterTest(node, flags), cost });
        }
        return state([next], this.characters.get(node));
      case 'Group':
        return this.choice(node.alternatives, next, { flags: flagsWithin(node, flags), backward });
      case 'CapturingGroup':
        return this.capture(node, next, mode);
      case 'Quantifier':
        return this.repetition(node, next, mode);
      case 'Assertion':
        return state(
          [next],
          'alternatives' in node ? this.lookaround(node, flags) : { holds: edgeTest(node, flags) },
        );
      case 'Backreference': {
        const slots = [node.resolved].flat().map((group) => this.slot(group));
        return state([next], { moves: repeating(slots, flags, backward), cost: slots.length });
      }
      default:
        throw new SyntaxError('class set expressions are not supported');
    }
  }

  private capture(node: AST.CapturingGroup, next: State, mode: Mode): State {
    if (!this.referenced.includes(node)) return this.choice(node.alternatives, next, mode);
    const slot = this.slot(node);
    const leaving = marking((marks, at) => {
      [marks[slot], marks[slot + 1]] = mode.backward ? [at, marks[slot + 2]] : [marks[slot + 2], at];
    });
    return this.entering(node, this.choice(node.alternatives, state([next], { moves: leaving }), mode));
  }

  private repetition(node: AST.Quantifier, next: State, mode: Mode): State {
    const { min, max, greedy } = node;
    const either = (more: State): State[] => (greedy ? [more, next] : [next, more]);
    let start = state([next]);
    if (max === Infinity) start.next = either(this.optionalRound(node, start, next, mode));
    else
      for (let left = max - min; left > 0; left--)
        start = state(either(this.optionalRound(node, start, next, mode)));
    for (let n = 0; n < min; n++) start = this.round(node, start, mode);
    return start;
  }

  /** In JavaScript each round forgets what the groups inside it took before. */
  private round({ element }: AST.Quantifier, next: State, mode: Mode): State {
    const first = this.element(element, next, mode);
    const inner = this.referenced.filter(({ start, end }) => start >= element.start && end <= element.end);
    if (mode.flags.python || inner.length === 0) return first;
    const slots = inner.map((group) => this.slot(group));
    return state([first], { moves: marking((marks) => slots.forEach((slot) => (marks[slot] = undefined))) });
  }

  /** A round that took nothing would repeat for ever. Python ends the repetition there, and JavaScript the path. */
  private optionalRound(node: AST.Quantifier, again: State, exit: State, mode: Mode): State {
    if (this.referenced.length === 0 || node.element.type.startsWith('Character'))
      return this.round(node, again, mode);
    const slot = this.slot(node);
    const ifEmpty =
      (isEmpty: boolean): Move =>
      (path) =>
        (path.at === path.marks[slot + 2]) === isEmpty ? path : undefined;
    const onwards = state([again], { moves: ifEmpty(false) });
    const end = mode.flags.python ? state([onwards, state([exit], { moves: ifEmpty(true) })]) : onwards;
    return this.entering(node, this.round(node, end, mode));
  }

  private lookaround(node: AST.LookaroundAssertion, flags: Flags): Partial<State> {
    const { negate, kind } = node;
    const around = this.automaton(node, { flags, backward: kind === 'lookbehind' }, true);
    if (this.referenced.length === 0)
      return { holds: (text, at, budget) => matches(around, text, at, budget) !== negate };
    return {
      moves(path, text, budget) {
        const end = follow(around, text, path, budget);
        if (negate) return end ? undefined : path;
        return end && { at: path.at, marks: end.marks };
      },
    };
  }
}
