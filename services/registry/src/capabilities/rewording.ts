/** What loosening a rule may write. */
const LOOSER_WORDS = ['type', 'number', 'integer', 'anyOf'];

/** Every name and string. */
function textsOf(json: string): string[] {
  const texts: string[] = [];
  JSON.parse(json, function (this: unknown, name, value: unknown) {
    if (!Array.isArray(this)) texts.push(name);
    if (typeof value === 'string') texts.push(value);
    return value;
  });
  return texts;
}

/** Agents act on a schema's text, so a rewording must show them no field or sentence that the admin did not see. */
export function addsNoText(formerJson: string, json: string): boolean {
  const seen = new Set([...textsOf(formerJson), ...LOOSER_WORDS]);
  return textsOf(json).every((text) => seen.has(text));
}
