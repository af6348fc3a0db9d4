import type { Target } from '../values/fields.ts';

/** The JSON of each column's value, by the column's place. */
export type Values = (string | undefined)[];

/**
 * Makes a row's input. Members come in the schema's order, whatever the columns' is. An empty cell leaves its field
 * out, or gives null where the schema requires the field and allows that.
 */
export function inputWriter(targets: Target[], matches: Map<number, Target>): (values: Values) => string {
  const places = new Map([...matches].map(([at, target]) => [target, at]));
  const own = new Set(targets);
  const others = [...places.keys()].filter((target) => !own.has(target));
  const all = [...targets, ...others.sort((a, b) => (a.name < b.name ? -1 : 1))];
  const used = new Set<Target>();
  for (const target of places.keys())
    for (let each: Target | undefined = target; each; each = each.parent) used.add(each);

  function objectWriter(parent: Target | undefined): (values: Values) => { json: string; hasValue: boolean } {
    const members = all
      .filter((target) => target.parent === parent && (used.has(target) || target.requiredInParent))
      .map((target) => ({
        target,
        label: `${JSON.stringify(target.key)}:`,
        place: places.get(target),
        inner: target.hasMembers && !places.has(target) ? objectWriter(target) : undefined,
      }));
    return (values) => {
      let [json, hasValue] = ['', false];
      for (const { target, label, place, inner } of members) {
        const object = inner?.(values);
        let value = place === undefined ? (object?.hasValue ? object.json : undefined) : values[place];
        hasValue ||= value !== undefined;
        if (target.requiredInParent) value ??= target.nullable ? 'null' : object?.json;
        if (value !== undefined) json += `${json && ','}${label}${value}`;
      }
      return { json: `{${json}}`, hasValue };
    };
  }
  const write = objectWriter(undefined);
  return (values) => write(values).json;
}
