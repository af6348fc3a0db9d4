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

interface TableProps<Item> {
  label: string;
  columns: Column<Item>[];
  /** For items without an `id`. */
  keyOf?: (item: Item) => string;
}

export function Table<Item>({
  label,
  columns,
  keyOf,
  items,
}: TableProps<Item> & { items: Item[] }): ReactNode {
  return (
    <div className="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ title, style }) => (
              <th key={title} scope="col" className={style}>
                {title === 'Actions' ? <span className="unseen">{title}</span> : title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((item) => (
            <tr key={keyOf?.(item) ?? (item as { id: string }).id}>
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
