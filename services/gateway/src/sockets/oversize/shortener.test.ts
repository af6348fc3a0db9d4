import { LIMITS } from '@karma-rpa/protocol';
import fc from 'fast-check';
import { Shortener } from './shortener.ts';

const HEAD = '427["rpa:job:result",';

function shorten(packet, chunkBytes = 65_536) {
  const bytes = Buffer.from(packet);
  const shortener = new Shortener(bytes.subarray(0, 256));
  for (let at = 256; at < bytes.length; at += chunkBytes)
    shortener.write(bytes.subarray(at, at + chunkBytes));
  return shortener.end();
}
const payloadOf = (packet) => JSON.parse(packet.slice(HEAD.length, -1));

test('whatever else the payload holds, and wherever chunks end, its known members are kept', () => {
  const value = fc.jsonValue({ stringUnit: fc.constantFrom(...'"\\,[]{}: é🧾'), maxDepth: 3 });
  const property = fc.property(value, value, fc.integer({ min: 1, max: 9 }), (other, output, chunkBytes) => {
    const known = JSON.parse(JSON.stringify({ output, jobId: 'j', success: true }));
    const packet = `${HEAD}${JSON.stringify({ padding: 'x'.repeat(230), other, ...known }, null, 1)}]`;

    expect(payloadOf(shorten(packet, chunkBytes))).toEqual({ shortened: true, ...known });
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('an output over the limit gives way to its size and beginning', () => {
  const output = `"${'x'.repeat(LIMITS.outputBytes + 1000)}"`;

  expect(payloadOf(shorten(`${HEAD}{"output": ${output},"success":false}]`))).toEqual({
    ...{ shortened: true, success: false },
    oversize: { bytes: output.length, beginning: expect.stringMatching(/^"xxx/) },
  });
});

test('an error is cut, and leaves a sound output as it is', () => {
  const error = '"\u0001'.repeat(100_000);

  const kept = payloadOf(shorten(`${HEAD}${JSON.stringify({ error, output: 1 })}]`));

  expect([kept.output, kept.oversize]).toEqual([1, undefined]);
  expect(kept.error.length > LIMITS.errorLength && error.startsWith(kept.error)).toBe(true);
});

test.each([
  ['has not ended', '{"jobId":"j","success":true,'],
  ['has too many members', `{"jobId":"j","success":true,${'"a":1,'.repeat(2000)}"output":1}]`],
])('a payload that %s cannot pass for a success without an output', (_, payload) => {
  expect(payloadOf(shorten(HEAD + payload))).toMatchObject({ jobId: 'j', oversize: {} });
});
