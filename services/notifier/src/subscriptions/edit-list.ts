import { invalidRequest } from '@karma-rpa/runtime';

const has = (list: string[], item: string): boolean =>
  list.some((each) => each.toLowerCase() === item.toLowerCase());

/** The list after the edit, or undefined if there is none. Letter case tells no two items apart. */
export function editList(
  what: string,
  items: string[],
  add: string[],
  remove: string[],
): string[] | undefined {
  if (add.length + remove.length === 0) return undefined;
  const edited = items.filter((item) => !has(remove, item));
  for (const item of add) if (!has(edited, item)) edited.push(item);
  if (edited.length === 0) throw invalidRequest(`A subscription needs one ${what} at least.`);
  return edited;
}
