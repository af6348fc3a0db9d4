// A table's columns are listed once. TypeORM's entity and the type of its rows both follow from that list.
import { EntitySchema, type EntitySchemaColumnOptions } from 'typeorm';

/** `value` exists only as a type. */
export type Column<Value> = EntitySchemaColumnOptions & { value?: [Value] };

export type RowOf<Entity> = Entity extends EntitySchema<infer Row> ? Row : never;

export const uuid: Column<string> = { type: 'uuid' };
export const text: Column<string> = { type: 'text' };
export const integer: Column<number> = { type: 'integer' };
export const boolean: Column<boolean> = { type: 'boolean' };
export const time: Column<Date> = { type: 'timestamptz' };
export const id: Column<string> = { ...uuid, primary: true };
export const createdAt: Column<Date> = { ...time, createDate: true };

export const nullable = <Value>(of: Column<Value>): Column<Value | null> => ({ ...of, nullable: true });
export const list = <Value>({ type }: Column<Value>): Column<Value[]> => ({ type, array: true });

/** A column's name is its property's, in snake case. */
export function entity<Row>(
  table: string,
  columns: { [Key in keyof Row]: Column<Row[Key]> },
): EntitySchema<Row> {
  const named = Object.entries<Column<unknown>>(columns).map(([property, column]) => [
    property,
    { ...column, name: property.replace(/[A-Z]/g, '_$&').toLowerCase() },
  ]);
  return new EntitySchema<Row>({ name: table, columns: Object.fromEntries(named) as typeof columns });
}
