import { visitRegExpAST, type AST } from '@eslint-community/regexpp';
import { SCHEMA_LIMITS } from '../bounds.ts';
import { Builder } from './automaton.ts';
import { backtracks } from './backtrack.ts';
import { matches, type Pattern } from './match.ts';
import { parsePattern } from './syntax.ts';

const TOO_DEEP = `groups nest over ${SCHEMA_LIMITS.groupNesting} deep`;
const TOO_LARGE = `the schema's patterns come to over ${SCHEMA_LIMITS.patternStates} states`;

/** About as many as the automaton will have. Counted first, so that a pattern that is too large uses up nothing. */
function countStates(node: AST.Pattern | AST.Element, nesting = 0): number {
  if (node.type === 'Quantifier') {
    const { element, min, max } = node;
    return (
      1 +
      (max === Infinity ? min + 1 : max) * countStates(element, nesting) +
      (max === Infinity ? 0 : max - min)
    );
  }
  if (!('alternatives' in node)) return 1;
  if (nesting > SCHEMA_LIMITS.groupNesting) throw new SyntaxError(TOO_DEEP);
  const elements = node.alternatives.flatMap((alternative) => alternative.elements);
  return elements.reduce((sum, element) => sum + countStates(element, nesting + 1), node.alternatives.length);
}

function referencedGroups(tree: AST.Pattern): AST.CapturingGroup[] {
  const groups: AST.CapturingGroup[] = [];
  visitRegExpAST(tree, {
    onCapturingGroupEnter(group) {
      if (group.references.length > 0) groups.push(group);
    },
  });
  return groups;
}

/** The patterns of one schema, which share its limits. */
export class Patterns {
  states = 0;
  private properties = new Set<string>();
  private readonly compiled = new Map<string, Pattern | string>();

  /** The pattern, or why it cannot be used. */
  compile(source: string): Pattern | string {
    if (this.compiled.has(source)) return this.compiled.get(source)!;
    if (this.compiled.size === SCHEMA_LIMITS.patterns)
      return `the schema has over ${SCHEMA_LIMITS.patterns} patterns`;
    if (this.states >= SCHEMA_LIMITS.patternStates) return TOO_LARGE;
    try {
      this.compiled.set(source, this.build(source));
    } catch (error) {
      // The parser recurses, and a pattern of nothing but "(" overflows its stack.
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
      this.compiled.set(source, error instanceof RangeError ? TOO_DEEP : error.message.split(': ').at(-1)!);
    }
    return this.compiled.get(source)!;
  }

  private build(source: string): Pattern {
    const { patternLength, unicodeProperties, patternStates } = SCHEMA_LIMITS;
    if (source.length > patternLength) throw new SyntaxError(`it is over ${patternLength} characters long`);
    const properties = new Set([...this.properties, ...(source.match(/\\p\{[\w=]+\}/gi) ?? [])]);
    if (properties.size > unicodeProperties)
      throw new SyntaxError(`the schema names over ${unicodeProperties} Unicode properties`);
    this.states += source.length;
    const { tree, flags } = parsePattern(source);
    const referenced = referencedGroups(tree);
    // Marking adds up to six states to a round, and two to a group.
    const states = this.states + countStates(tree) * (referenced.length > 0 ? 4 : 1);
    if (!(states <= patternStates)) throw new SyntaxError(TOO_LARGE);
    [this.states, this.properties] = [states, properties];

    const starts = flags.multiline ? ['(?-m:^)'] : ['(?-m:^)', '^'];
    const anchored = tree.alternatives.every(({ elements }) => starts.includes(elements[0]?.raw ?? ''));
    const automaton = new Builder(referenced).automaton(tree, { flags, backward: false }, anchored);
    return referenced.length > 0
      ? (text, budget) => backtracks(automaton, text, budget)
      : (text, budget) => matches(automaton, text, 0, budget);
  }
}
