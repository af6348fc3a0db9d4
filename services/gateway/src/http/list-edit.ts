import type { z } from 'zod';

/** The check that a body either replaces a list or edits it, and does not both add and remove an entry. */
export function editsOneWay<Field extends string>(whole: Field, add: Field, remove: Field) {
  return (body: Partial<Record<Field, string[]>>, context: z.RefinementCtx): void => {
    if (body[whole] && (body[add] || body[remove])) {
      const message = `replaces the whole list, so it does not go with ${add} or ${remove}`;
      context.addIssue({ code: 'custom', path: [whole], message });
    }
    const both = body[add]?.find((entry) => body[remove]?.includes(entry));
    if (both !== undefined) {
      context.addIssue({ code: 'custom', path: [remove], message: `has "${both}", which ${add} has too` });
    }
  };
}
