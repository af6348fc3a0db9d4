import fc from 'fast-check';
import { FrameFilter } from './frames.ts';

const [CONTINUATION, TEXT, PING] = [0, 1, 9];
const MASK = [1, 2, 3, 4];

function frame(opcode, text, isFinal = true) {
  const payload = Buffer.from(text).map((byte, at) => byte ^ MASK[at % 4]);
  const length =
    payload.length < 126 ? [0x80 | payload.length] : [0xfe, payload.length >> 8, payload.length & 255];
  return Buffer.from([(isFinal ? 0x80 : 0) | opcode, ...length, ...MASK, ...payload]);
}

function gathered(text) {
  const header = Buffer.from([0x81, 0xff, 0, 0, 0, 0, 0, 0, text.length >> 8, text.length & 255, 0, 0, 0, 0]);
  return Buffer.concat([header, Buffer.from(text)]);
}

test('wherever chunks end, each message becomes one frame, behind the pings that came among its fragments', () => {
  const parts = fc.array(fc.string({ maxLength: 200, size: 'max' }), { minLength: 1, maxLength: 4 });
  const property = fc.property(fc.array(parts), fc.integer({ min: 1, max: 300 }), (messages, chunkBytes) => {
    const ping = frame(PING, 'p');
    const sent = messages.flatMap((texts) =>
      texts.flatMap((text, index) => [
        ping,
        frame(index ? CONTINUATION : TEXT, text, index === texts.length - 1),
      ]),
    );
    const expected = messages.flatMap((texts) => [...texts.map(() => ping), gathered(texts.join(''))]);
    const passed = [];
    const filter = new FrameFilter((bytes) => passed.push(bytes));
    const stream = Buffer.concat(sent);

    for (let at = 0; at < stream.length; at += chunkBytes) filter.write(stream.subarray(at, at + chunkBytes));

    expect(Buffer.concat(passed).toString('hex')).toBe(Buffer.concat(expected).toString('hex'));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
