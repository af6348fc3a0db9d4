import pg from 'pg';

/** Runs one statement on a connection of its own, and returns its rows. */
export async function runSql<Row>(url: string, text: string, parameters?: unknown[]): Promise<Row[]> {
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  try {
    return (await client.query(text, parameters)).rows as Row[];
  } finally {
    await client.end();
  }
}
