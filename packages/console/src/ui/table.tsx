import type { ReactNode } from 'react';
import type { Pages } from '../api/hooks.ts';
import { QuietButton } from './button.tsx';
import { Loaded } from './states.tsx';

export interface Column<Item> {
  title: string;
  cell: (item: Item) => ReactNode;
  /**
   * `tight` takes no spare width, and `right` aligns right. On a narrow screen `wide` is left out, and `lead` gets
   * a line of its own.
   */
  style?: string;
}

/** Gives each row a checkbox. The keys that are selected may lie on other pages too. */
export interface Selection<Item> {
  selected: ReadonlySet<string>;
  select: (keys: Iterable<string>) => void;
  nameOf: (item: Item) => string;
}

function Picker({
  label,
  keys,
  selection: { selected, select },
}: {
  label: string;
  keys: string[];
  selection: Selection<never>;
}): ReactNode {
  const count = keys.filter((key) => selected.has(key)).length;
  return (
    <label className="check">
      <input
        type="checkbox"
        aria-label={label}
        checked={count === keys.length}
        ref={(input) => void (input && (input.indeterminate = count > 0 && count < keys.length))}
        onChange={({ target }) =>
          select(target.checked ? [...selected, ...keys] : [...selected].filter((key) => !keys.includes(key)))
        }
      />
    </label>
  );
}

interface TableProps<Item> {
  label: string;
  columns: Column<Item>[];
  /** For items without an `id`. */
  keyOf?: (item: Item) => string;
  selection?: Selection<Item>;
}

export function Table<Item>({
  label,
  columns,
  keyOf = (item) => (item as { id: string }).id,
  selection,
  items,
}: TableProps<Item> & { items: Item[] }): ReactNode {
  return (
    <div className="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {selection && (
              <th scope="col" className="pick">
                <Picker label="Select this page" keys={items.map(keyOf)} selection={selection} />
              </th>
            )}
            {columns.map(({ title, style }) => (
              <th key={title} scope="col" className={style}>
                {title === 'Actions' ? <span className="unseen">{title}</span> : title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((item) => (
            <tr key={keyOf(item)}>
              {selection && (
                <td className="pick">
                  <Picker
                    label={`Select ${selection.nameOf(item)}`}
                    keys={[keyOf(item)]}
                    selection={selection}
                  />
                </td>
              )}
              {columns.map(({ title, cell, style }) => (
                <td key={title} className={style}>
                  {cell(item)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function PagedTable<Item>({
  pages,
  empty,
  ...table
}: TableProps<Item> & { pages: Pages<Item>; empty: ReactNode }): ReactNode {
  const { query, number, previous, next } = pages;
  const turn = (go?: () => void) => (): void => {
    go?.();
    scrollTo(0, 0);
  };
  return (
    <div className="stack" aria-busy={query.isPlaceholderData}>
      <Loaded query={query}>
        {({ items }) => (items.length > 0 ? <Table {...table} items={items} /> : empty)}
      </Loaded>
      {(previous ?? next) && (
        <nav className="row end" aria-label={`Pages of ${table.label}`}>
          <span className="hint">Page {number}</span>
          <QuietButton disabled={!previous} onClick={turn(previous)}>
            Previous
          </QuietButton>
          <QuietButton disabled={!next} onClick={turn(next)}>
            Next
          </QuietButton>
        </nav>
      )}
    </div>
  );
}
