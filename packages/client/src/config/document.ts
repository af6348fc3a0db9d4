import { parseExactly, parseJson, RawJson } from '@karma-rpa/protocol';
import { isAlias, isMap, isNode, isPair, isScalar, isSeq, visit, type Document } from 'yaml';

const TEXT_SETTINGS = ['command', 'env', 'cwd', 'description', 'outputEncoding', 'revision'];

/**
 * An argument such as 007, 1.10 or true means what was typed, and not the value that YAML sees in it. A number in a
 * schema keeps the digits that JavaScript would round.
 */
export function keepWhatWasTyped(document: Document): void {
  visit(document, {
    Scalar(role, scalar, ancestors) {
      const { value, source } = scalar;
      if (typeof value !== 'number' && typeof value !== 'boolean') return;
      const keys = ancestors.filter(isPair).map(({ key }) => (isScalar(key) ? key.value : undefined));
      if (role === 'key' || TEXT_SETTINGS.includes(keys[2] as string)) scalar.value = source;
      else if (typeof parseJson(source) === 'number' && typeof parseExactly(source!, 'string') === 'string')
        scalar.value = new RawJson(source!);
    },
  });
}

/** In `{ maximum: 5,000 }` the comma ends the number, and the rest is read as a name without a value. */
export function findSplitNumbers(document: Document): { offset: number; written: string }[] {
  const found: { offset: number; written: string }[] = [];
  visit(document, {
    Map(_role, { items }) {
      items.forEach(({ key, value }, index) => {
        const before = items[index - 1]?.value;
        if (value === null && isScalar(key) && isScalar(before) && /^\d/.test(key.source ?? ''))
          found.push({ offset: key.range![0], written: `${before.source},${key.source}` });
      });
    },
  });
  return found;
}

/** Where the deepest part of the path that exists is written. */
export function offsetOf(document: Document, keys: PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of keys) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && item.key.value === key)
      : undefined;
    node = isSeq(node) ? node.items[key as number] : pair?.value;
    const written = pair?.key ?? node;
    if (isNode(written)) offset = written.range?.[0] ?? offset;
  }
  return offset;
}
