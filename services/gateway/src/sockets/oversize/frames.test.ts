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

/** Each frame's first byte and unmasked text, as the WebSocket library reads them. */
function readFrames(stream) {
  const frames = [];
  for (let at = 0; at < stream.length;) {
    const short = stream[at + 1] - 0x80;
    const maskAt = at + 2 + ({ 126: 2, 127: 8 }[short] ?? 0);
    const end = maskAt + 4 + (short < 126 ? short : stream.readUInt16BE(maskAt - 2));
    const payload = stream
      .subarray(maskAt + 4, end)
      .map((byte, index) => byte ^ stream[maskAt + (index % 4)]);
    frames.push([stream[at], payload.toString()]);
    at = end;
  }
  return frames;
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
    const expected = messages.flatMap((texts) => [
      ...texts.map(() => [0x80 | PING, 'p']),
      [0x80 | TEXT, texts.join('')],
    ]);
    const passed = [];
    const filter = new FrameFilter((bytes) => passed.push(bytes));
    const stream = Buffer.concat(sent);

    for (let at = 0; at < stream.length; at += chunkBytes) filter.write(stream.subarray(at, at + chunkBytes));

    expect(readFrames(Buffer.concat(passed))).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
