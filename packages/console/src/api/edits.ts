// An edit sends only what its author changed, so that it cannot undo what another admin did meanwhile.
import type { Api } from './hooks.ts';

type Edits = Record<string, unknown>;

/** Those of `after`'s fields that differ from what the form first showed. */
export function changedFields(before: object, after: Edits): Edits {
  return Object.fromEntries(
    Object.entries(after).filter(([name, value]) => value !== (before as Edits)[name]),
  );
}

/** For the list `Labels`, the fields `addLabels` and `removeLabels`, as far as they have entries. */
export function changedEntries(list: string, before: string[], after: string[]): Edits {
  const edits = {
    [`add${list}`]: after.filter((entry) => !before.includes(entry)),
    [`remove${list}`]: before.filter((entry) => !after.includes(entry)),
  };
  return Object.fromEntries(Object.entries(edits).filter(([, entries]) => entries.length > 0));
}

export async function saveEdits(api: Api, url: string, edits: Edits): Promise<void> {
  if (Object.values(edits).some((value) => value !== undefined)) await api('PATCH', url, edits);
}
