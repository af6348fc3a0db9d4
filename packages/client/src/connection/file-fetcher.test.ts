import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { InputFolder, readOfferedFiles } from '../jobs/input-files.ts';
import { fileFetcher } from './file-fetcher.ts';

const content = randomBytes(20_000);
const sha256 = createHash('sha256').update(content).digest('hex');
const file = { fileId: '1', name: 'a.pdf', bytes: content.length, sha256 };
const BYTES = { 'content-type': 'application/octet-stream' };

let server, folder, requests;
beforeEach(() => void ([folder, requests] = [new InputFolder(), 0]));
afterEach(() => {
  server?.close().closeAllConnections();
  folder.discard();
});

async function fetchFrom(answer) {
  server = createServer((request, response) => {
    requests++;
    answer(response, Number(new URL(request.url, 'http://server').searchParams.get('offset')));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const identity = { url: `http://127.0.0.1:${server.address().port}`, clientId: 'c', credential: 'secret' };
  return folder.add(file, fileFetcher(identity, 0)('job', file, new AbortController().signal));
}

test('a download that keeps breaking off goes on where it was, for as long as it gains', async () => {
  await fetchFrom((response, offset) => {
    if (requests % 2) return response.writeHead(200, { 'content-type': 'text/html' }).end('Sign in');
    response.writeHead(200, { ...BYTES, 'content-length': content.length - offset });
    response.write(content.subarray(offset, offset + 2000), () => response.socket.end());
  });

  expect(readFileSync(folder.files[0].path).equals(content)).toBe(true);
});

test.each([
  ['changed', (response) => response.writeHead(200, BYTES).end(Buffer.alloc(content.length)), 1, 'not those'],
  ['too long', (response) => response.writeHead(200, BYTES).write(Buffer.alloc(30_000)), 1, 'not those'],
  ['refused', (response) => response.writeHead(404).end('{"reason":"job_not_found","error":"No"}'), 1, 'No'],
  ['never answered well', (response) => response.writeHead(502).end(), 8, 'HTTP 502'],
])('a file that is %s is not handed on', async (_, answer, tries, words) => {
  await expect(fetchFrom(answer)).rejects.toThrow(words);
  expect([requests, folder.files]).toEqual([tries, []]);
});

test("the server's word is not taken for a name", () => {
  expect(readOfferedFiles(JSON.stringify([file]))).toEqual([file]);
  expect(readOfferedFiles(JSON.stringify([{ ...file, name: '../a.pdf' }]))).toMatch('no slash');
  expect(readOfferedFiles('[{"name":"a"}]')).toMatch('malformed');
});
