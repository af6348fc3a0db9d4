import { invalidRequest } from '@karma-rpa/runtime';

export interface ListEdit {
  add: string[];
  remove: string[];
}

/** The list after the edit, or undefined if the edit is empty. Read `current` under the lock of the write. */
export function editList(
  field: string,
  current: string[],
  { add, remove }: ListEdit,
  maxItems: number,
): string[] | undefined {
  if (add.length + remove.length === 0) return undefined;
  const edited = [...new Set([...current, ...add])].filter((name) => !remove.includes(name));
  if (edited.length <= maxItems) return edited;
  throw invalidRequest(
    `${field}: can have ${maxItems} entries at most, and this would make ${edited.length}`,
  );
}
