import { sharedStack } from '@karma-rpa/testkit';
import { runningJob } from '../reports/machine-calls.ts';
import { agentWith } from './agent.ts';
import { AGENTS_STACK } from './stacks.ts';

const shared = sharedStack(AGENTS_STACK);

const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');

describe("an agent that reads a job's files", () => {
  async function setUp(files) {
    const { jobId, attach } = await runningJob(shared.workspace);
    for (const [name, content] of Object.entries(files)) await attach(name, content);
    return { jobId, ...(await agentWith(shared.stack, shared.workspace.apiKey)) };
  }

  test('gets text in parts that join to the whole, and is told of what could not be read', async () => {
    const text = `a${'🧾'.repeat(9000)}ü`;
    const utf16 = Buffer.from(`\uFEFFb${text}`, 'utf16le');
    const legacy = Buffer.from('4dfc6c6c657220803f', 'hex');
    const { jobId, call } = await setUp({ 'a.txt': text, 'b.log': utf16, 'c.csv': legacy, empty: '' });
    async function readAll(file) {
      const parts = [];
      for (let offset = 0; offset !== undefined;) {
        const answer = await call('read_file', { jobId, file, offset });
        expect(answer.hasUnreadable).toBeUndefined();
        parts.push(answer.untrusted.text);
        offset = answer.nextOffset;
      }
      return [parts.length, parts.join('')];
    }

    const { files } = (await call('check_status', { jobId })).untrusted;
    expect(await readAll(files[0].fileId)).toEqual([3, text]);
    expect(await readAll('b.log')).toEqual([3, `b${text}`]);
    expect(await readAll('empty')).toEqual([1, '']);
    expect(await call('read_file', { jobId, file: 'c.csv' })).toMatchObject({
      hasUnreadable: true,
      untrusted: { text: 'M\uFFFDller \uFFFD?' },
    });
  });

  test('reads a file that the job brought', async () => {
    const { url } = shared.stack;
    const { apiKey } = shared.workspace;
    const headers = { authorization: `Bearer ${apiKey}` };
    const sent = await fetch(`${url}/api/rpa/files?name=order.txt`, {
      method: 'POST',
      headers,
      body: 'BOLT-M8',
    });
    const { clientId } = await shared.workspace.machine({ features: ['files'] });
    const { jobId } = await shared.workspace.api().ok('POST', '/jobs', {
      ...{ clientId, capability: 'hold', fileIds: [(await sent.json()).data.fileId] },
    });
    const { call } = await agentWith(shared.stack, apiKey);

    expect((await call('check_status', { jobId })).untrusted.inputFiles).toMatchObject([
      { name: 'order.txt' },
    ]);
    expect((await call('read_file', { jobId, file: 'order.txt' })).untrusted.text).toBe('BOLT-M8');
  });

  test('gets an image or another file whole, up to its size, and only within its reach', async () => {
    const image = Buffer.concat([PNG], 600_000);
    const { jobId, call, client } = await setUp({
      'screen.png': image,
      'order.pdf': '%PDF-1.7',
      'large.zip': Buffer.alloc(512 * 1024 + 1),
    });
    const attached = async (file) =>
      (await client.callTool({ name: 'read_file', arguments: { jobId, file } })).content.slice(1);

    expect(await attached('screen.png')).toEqual([
      { type: 'image', mimeType: 'image/png', data: image.toString('base64') },
    ]);
    expect(await attached('order.pdf')).toMatchObject([
      { resource: { mimeType: 'application/pdf', blob: btoa('%PDF-1.7') } },
    ]);
    expect(await attached('large.zip')).toEqual([]);
    expect((await call('read_file', { jobId, file: 'large.zip' })).next.action).toBe('ask_user');
    expect(await call('read_file', { jobId, file: 'other' })).toMatchObject({ reason: 'file_not_found' });

    const narrowed = { name: 'Agent', permission: 'read', capabilities: ['echo'] };
    const keys = [await shared.workspace.api().ok('POST', '/keys', narrowed), await shared.stack.workspace()];
    for (const { apiKey } of keys) {
      const other = await agentWith(shared.stack, apiKey);
      expect(await other.call('read_file', { jobId, file: 'order.pdf' })).toMatchObject({
        reason: 'job_not_found',
      });
    }
  });
});
