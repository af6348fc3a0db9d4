import { freshDatabase, TestStack } from '@karma-rpa/testkit';
import pg from 'pg';

// SQL_ASCII is what initdb chooses on a host without a locale. ICU does not serve it, and only UTF-8 can be normalized.
test.each(['SQL_ASCII', 'LATIN1'])(
  'a database in %s is migrated, marks shared names and finds jobs',
  async (encoding) => {
    const server = await freshDatabase({ migrated: false });
    const admin = new pg.Client(server);
    await admin.connect();
    await admin
      .query(`CREATE DATABASE "${encoding}" TEMPLATE template0 ENCODING '${encoding}' LOCALE 'C'`)
      .finally(() => admin.end());
    const stack = await TestStack.start({ databaseUrl: new URL(encoding, server).href, notifiers: 1 });
    try {
      const workspace = await stack.workspace();
      const api = workspace.api();
      await api.ok('POST', '/clients', { name: 'Büro' });
      const { clientId } = await workspace.machine({
        capabilities: [{ name: 'pay', description: 'Zahlt für uns' }],
      });
      await api.ok('PATCH', `/clients/${clientId}`, { name: 'büro', paused: true });
      const job = { clientId, capability: 'pay', queueSeconds: 600, reference: 'Müller PO-4711' };
      const { jobId } = await api.ok('POST', '/jobs', job);

      expect((await api.ok('GET', '/clients')).items).toMatchObject([
        { name: 'Büro', nameShared: true },
        { name: 'büro', nameShared: true },
      ]);
      expect((await api.ok('GET', '/jobs?search=müller po')).items).toMatchObject([{ jobId }]);
    } finally {
      await stack.dispose();
    }
  },
);
