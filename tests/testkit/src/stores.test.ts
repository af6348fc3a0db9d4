import { freshDatabase, freshRedis } from '@karma-rpa/testkit';
import { runSql } from './sql.ts';

const schemasIn = async (url) =>
  (await runSql(url, `SELECT DISTINCT schemaname FROM pg_stat_user_tables ORDER BY 1`)).map(
    (row) => row.schemaname,
  );

test('a fresh database is migrated, and shows nothing of another', async () => {
  await runSql(await freshDatabase(), 'CREATE TABLE public.left_behind ()');

  expect(await schemasIn(await freshDatabase())).toEqual(['dispatch', 'notifier', 'registry']);
  expect(await schemasIn(await freshDatabase({ migrated: false }))).toEqual([]);
});

test('each fresh Redis is a server of its own', async () => {
  const [first, second] = await Promise.all([freshRedis(), freshRedis()]);

  await first.server.stop();

  expect(await second.server.program.isReady()).toBe(true);
});
