import { migrate } from '@karma-rpa/runtime/postgres';
import { schema as dispatch } from '../../../../services/dispatch/src/db/schema.ts';
import { schema as registry } from '../../../../services/registry/src/db/schema.ts';

export function migrations(shared) {
  test('replicas that migrate an empty database together all succeed, and one does the work', async () => {
    await shared.stack.sql('CREATE DATABASE fresh');
    const url = Object.assign(new URL(shared.stack.databaseUrl), { pathname: '/fresh' }).href;

    const applied = await Promise.all(
      [registry, dispatch].flatMap((schema) => [1, 2, 3, 4].map(() => migrate(url, schema))),
    );

    const all = [...registry.migrations, ...dispatch.migrations].map((Migration) => new Migration().name);
    expect(applied.flat().sort()).toEqual(all.sort());
  });

  test.each([registry, dispatch])('the entities of $name match the migrated schema', async (schema) => {
    const migrated = await shared.stack.sql(
      `SELECT table_name AS table, column_name AS name, is_nullable = 'YES' AS nullable,
         ARRAY[data_type::text, udt_name::text] AS types,
         is_nullable = 'NO' AND column_default IS NULL AND is_generated = 'NEVER' AS required
       FROM information_schema.columns WHERE table_schema = $1`,
      [schema.name],
    );
    for (const { options } of schema.entities) {
      const inTable = migrated.filter(({ table }) => table === options.name);
      const declared = Object.entries(options.columns).map(([property, column]) => ({
        name: property,
        ...column,
      }));
      for (const { name, type, array, nullable = false } of declared) {
        expect(inTable).toContainEqual(
          expect.objectContaining({
            name,
            nullable,
            types: expect.arrayContaining([array ? `_${type}` : type]),
          }),
        );
      }
      // The registry inserts through its entities, so they must cover each column that needs a value.
      const required = schema === registry ? inTable.filter((column) => column.required) : [];
      expect(declared.map(({ name }) => name)).toEqual(
        expect.arrayContaining(required.map(({ name }) => name)),
      );
    }
  });
}
