import { createLogger } from '@karma-rpa/runtime';
import { migrate, openDatabase } from '@karma-rpa/runtime/postgres';
import { freshDatabase } from '@karma-rpa/testkit';
import { schema as dispatch } from '../../../../services/dispatch/src/db/schema.ts';
import { schema as notifier } from '../../../../services/notifier/src/db/schema.ts';
import { schema as registry } from '../../../../services/registry/src/db/schema.ts';

const SCHEMAS = [registry, dispatch, notifier];

test('replicas that migrate an empty database together all succeed, and one does the work', async () => {
  const url = await freshDatabase({ migrated: false });

  const applied = await Promise.all(
    SCHEMAS.flatMap((schema) => [1, 2, 3, 4].map(() => migrate(url, schema))),
  );

  const all = SCHEMAS.flatMap(({ migrations }) => migrations).map((Migration) => new Migration().name);
  expect(applied.flat().sort()).toEqual(all.sort());
});

test('a migration that fails ends the start, and says why', async () => {
  class Flawed1799000000000 {
    up = (runner) => runner.query('ALTER TABLE absent ADD note text');
  }
  const schema = { name: 'flawed', entities: [], migrations: [Flawed1799000000000] };
  const url = await freshDatabase({ migrated: false });

  await expect(openDatabase(url, schema, 1, createLogger('test', 'error'))).rejects.toMatchObject({
    message: 'Could not migrate the flawed schema.',
    cause: { message: 'relation "absent" does not exist' },
  });
});

test.each([registry, notifier])('the entities of $name match the migrated schema', async (schema) => {
  const db = await openDatabase(await freshDatabase(), schema, 1, createLogger('test', 'error'));
  const migrated = await db.sql(
    `SELECT table_name AS table, column_name AS name, is_nullable = 'YES' AS nullable,
         ARRAY[data_type::text, udt_name::text] AS types,
         is_nullable = 'NO' AND column_default IS NULL AND is_generated = 'NEVER' AS required
       FROM information_schema.columns WHERE table_schema = $1`,
    [schema.name],
  );
  await db.close();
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
    // Rows are inserted through the entities, so they must cover each column that needs a value.
    const required = inTable.filter((column) => column.required);
    expect(declared.map(({ name }) => name)).toEqual(
      expect.arrayContaining(required.map(({ name }) => name)),
    );
  }
});
