import { createHash, randomBytes } from 'node:crypto';
import { PassThrough, Readable } from 'node:stream';
import { Api, eventually, sharedStack } from '@karma-rpa/testkit';
import { fetchFile, runningJob, upload } from './machine-calls.ts';
import { REPORTS_STACK } from './stacks.ts';

const MiB = 1024 * 1024;
const sha256 = (bytes) => createHash('sha256').update(new Uint8Array(bytes)).digest('hex');
const hex = (text) => Buffer.from(text, 'hex');

const shared = sharedStack(REPORTS_STACK);

describe('files', () => {
  const listed = async (jobId) => (await shared.workspace.api().ok('GET', `/jobs/${jobId}/files`)).items;
  const rowsOf = (jobId) =>
    shared.stack.sql(
      `SELECT name, (SELECT count(*)::int FROM dispatch.file_chunks WHERE file_id = id) AS chunks
       FROM dispatch.files WHERE job_id = $1 ORDER BY name`,
      [jobId],
    );
  /** An upload that has stored its first chunk, and waits for the test to go on. */
  async function begin({ jobId, attach }, name) {
    const body = new PassThrough();
    const answer = attach(name, body).catch(() => 'broken');
    body.write(Buffer.alloc(300_000, 1));
    await eventually(async () => expect(await rowsOf(jobId)).toContainEqual({ name, chunks: 1 }));
    return { body, answer };
  }

  test('a file of 25 MiB comes back byte for byte, an empty one too, and one byte more is refused', async () => {
    const { jobId, attach } = await runningJob(shared.workspace);
    for (const content of [randomBytes(25 * MiB), Buffer.alloc(0)]) {
      const { data } = await attach(`${content.length}.bin`, content);
      expect(data).toMatchObject({ bytes: content.length, sha256: sha256(content) });
      const response = await fetchFile(shared.workspace.api(), jobId, data.fileId);
      expect(sha256(await response.arrayBuffer())).toBe(data.sha256);
    }

    const over = Buffer.alloc(25 * MiB + 1);
    for (const body of [over, Readable.from([over])])
      expect(await attach('over.bin', body)).toMatchObject({ status: 413, reason: 'too_large' });
    expect(await rowsOf(jobId)).toHaveLength(2);
  });

  test('only bytes that are an image are ever inline, and a name cannot shape the headers', async () => {
    const { jobId, attach } = await runningJob(shared.workspace);
    const headersOf = async (name, content, query = '?inline=true') => {
      const { data } = await attach(name, content);
      const response = await fetchFile(shared.workspace.api(), jobId, data.fileId, query);
      await response.arrayBuffer();
      return Object.fromEntries(response.headers);
    };

    expect(await headersOf('Bü"ro\'; x=🧾.png', '<svg onload="alert(1)"/>')).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': `attachment; filename="B__ro__ x___.png"; filename*=UTF-8''B%C3%BC%22ro%27%3B%20x%3D%F0%9F%A7%BE.png`,
      'content-security-policy': "default-src 'none'; sandbox",
      'x-content-type-options': 'nosniff',
    });
    for (const [type, content] of Object.entries({
      png: hex('89504e470d0a1a0a0000000d49484452'),
      jpeg: hex('ffd8ffe0'),
      gif: 'GIF89a',
      webp: 'RIFF1234WEBPVP8 ',
    })) {
      expect(await headersOf(`${type}.html`, content)).toMatchObject({
        'content-type': `image/${type}`,
        'content-disposition': expect.stringMatching(/^inline;/),
      });
    }
    expect((await headersOf('b.gif', 'GIF89a', ''))['content-disposition']).toMatch(/^attachment;/);
    for (const name of ['', '..', 'a/b', 'a\\b', 'a\r\nb', 'a\u202egnp.exe', 'x'.repeat(201)])
      expect(await attach(name, 'x')).toMatchObject({ status: 400, reason: 'invalid_request' });
  });

  test("only the job's own machine uploads, and only before the result; a repeat is harmless", async () => {
    const { machine, jobId, attach } = await runningJob(shared.workspace);
    const other = await shared.workspace.machine();
    const as = (credentials) => upload(shared.stack.url, { credentials }, jobId, 'b', 'x');
    expect(await as(other.credentials)).toMatchObject({ status: 404, reason: 'job_not_found' });
    for (const credential of ['', other.credentials.credential, shared.workspace.apiKey])
      expect(await as({ ...machine.credentials, credential })).toMatchObject({
        reason: 'invalid_credential',
      });

    const { data } = await attach('a', 'first');
    expect(await attach('a', 'other')).toMatchObject({ status: 409, reason: 'file_exists' });
    const slow = await begin({ jobId, attach }, 'slow');
    await machine.finish(jobId);
    slow.body.end();
    for (const answer of [slow.answer, attach('b', 'x')])
      expect(await answer).toMatchObject({ reason: 'result_already_stored' });
    expect((await attach('a', 'first')).data).toEqual(data);
    expect(await listed(jobId)).toEqual([data]);

    await shared.workspace.api().ok('POST', `/clients/${machine.clientId}/revoke`);
    expect(await attach('a', 'first')).toMatchObject({ status: 403, reason: 'client_revoked' });
  });

  test('a job takes 20 files, however many come at once', async () => {
    const { attach } = await runningJob(shared.workspace);
    const answers = await Promise.all(Array.from({ length: 26 }, (_, at) => attach(`${at}`, 'x')));
    expect(answers.flatMap(({ reason }) => reason ?? [])).toEqual(Array(6).fill('too_many_files'));
  });

  test('an unfinished upload is unseen and holds no transaction; it is cleared away, or replaced by its retry', async () => {
    const job = await runningJob(shared.workspace);
    const [broken, stalled] = [await begin(job, 'broken'), await begin(job, 'stalled')];
    expect(await listed(job.jobId)).toEqual([]);
    const [{ id }] = await shared.stack.sql('SELECT id FROM dispatch.files WHERE job_id = $1', [job.jobId]);
    expect((await fetchFile(shared.workspace.api(), job.jobId, id)).status).toBe(404);
    await shared.stack.sql('BEGIN; LOCK dispatch.file_chunks NOWAIT; COMMIT');

    broken.body.destroy(new Error('The link is gone'));
    const { data } = await job.attach('stalled', 'again');
    stalled.body.end();

    expect(await stalled.answer).toMatchObject({ status: 503 });
    await eventually(async () => expect(await rowsOf(job.jobId)).toEqual([{ name: 'stalled', chunks: 1 }]));
    expect(await (await fetchFile(shared.workspace.api(), job.jobId, data.fileId)).text()).toBe('again');
  });

  test('a narrowed key gets no file outside its scope, even through a job that it sees', async () => {
    const api = shared.workspace.api();
    const [theirs, ours] = [await runningJob(shared.workspace), await runningJob(shared.workspace)];
    const { fileId } = (await theirs.attach('a', 'x')).data;
    const body = { name: 'Narrow', permission: 'read', clientIds: [ours.machine.clientId] };
    const narrow = new Api(api.url, (await api.ok('POST', '/keys', body)).apiKey);

    for (const path of ['progress', 'files', `files/${fileId}`])
      expect((await narrow.call('GET', `/jobs/${theirs.jobId}/${path}`)).reason).toBe('job_not_found');
    for (const id of [fileId, 'none'])
      expect((await narrow.call('GET', `/jobs/${ours.jobId}/files/${id}`)).reason).toBe('file_not_found');
  });

  test("a dead gateway's upload is pruned, and so are the log and files of a pruned job", async () => {
    const { machine, jobId, attach, report } = await runningJob(shared.workspace);
    await report({ lines: ['a'] });
    const { fileId } = (await attach('whole', 'x')).data;
    await shared.stack.sql(`INSERT INTO dispatch.files (job_id, name) VALUES ($1, 'left')`, [jobId]);
    await shared.stack.sql(
      `UPDATE dispatch.files SET begun_at = now() - interval '1 hour' WHERE job_id = $1`,
      [jobId],
    );
    await eventually(async () => expect(await rowsOf(jobId)).toEqual([{ name: 'whole', chunks: 1 }]));

    await machine.finish(jobId);
    await shared.stack.sql(`UPDATE dispatch.jobs SET ended_at = now() - interval '1 year' WHERE id = $1`, [
      jobId,
    ]);
    const left = `SELECT FROM dispatch.log_lines WHERE job_id = $1
      UNION ALL SELECT FROM dispatch.file_chunks WHERE file_id = $2`;
    await eventually(async () => expect(await shared.stack.sql(left, [jobId, fileId])).toEqual([]));
  });
});
