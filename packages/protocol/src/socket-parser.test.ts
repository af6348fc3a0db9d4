import fc from 'fast-check';
import { Decoder, Encoder, PacketType } from 'socket.io-parser';
import { RawJson } from './exact-json.ts';
import { textParser } from './socket-parser.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const payload = fc.jsonValue({ stringUnit: fc.constantFrom(...'"\\,[]{}/ a1🧾'), maxDepth: 3 });
const id = fc.option(fc.nat(), { nil: undefined });
const event = fc.record({
  type: fc.constant(PacketType.EVENT),
  nsp: fc.constant('/'),
  id,
  data: fc.tuple(fc.constant('rpa:heartbeat'), payload),
});
const ack = fc.record({
  type: fc.constant(PacketType.ACK),
  nsp: fc.constant('/'),
  id: fc.nat(),
  data: fc.array(payload),
});

function decode(messages, Kind = textParser.Decoder) {
  const packets = [];
  const decoder = new Kind().on('decoded', (packet) => packets.push(packet));
  for (const message of messages) decoder.add(message);
  return packets;
}

test('it writes what the stock encoder writes', () => {
  fc.assert(
    fc.property(fc.oneof(event, ack), (packet) => {
      expect(new textParser.Encoder().encode(packet)).toEqual(new Encoder().encode(packet));
    }),
    SEEDED,
  );
});

test("it reads what the stock decoder reads, with an event's payload as text", () => {
  fc.assert(
    fc.property(fc.oneof(event, ack), fc.constantFrom('', '/,'), (packet, namespace) => {
      const [written] = new Encoder().encode(packet);
      const message = written[0] + namespace + written.slice(1);
      const [expected] = decode([message], Decoder);
      if (packet.type === PacketType.EVENT) expected.data[1] = new RawJson(JSON.stringify(packet.data[1]));
      expect(decode([message])).toEqual([expected]);
    }),
    SEEDED,
  );
});

test('numbers keep their digits both ways, and a NaN reaches the handler', () => {
  const message = '27["rpa:job:result",{"account":1234567890123456789,"ratio":NaN}]';
  const [packet] = decode([message]);

  expect(packet.data[1].text).toBe('{"account":1234567890123456789,"ratio":NaN}');
  expect(new textParser.Encoder().encode(packet)).toEqual([message]);
});

test.each(['2["disconnect"]', '2["error"]', '2[7]', '2[]', '2['])(
  "%s cannot pose as one of Socket.IO's own events",
  (message) => {
    expect(decode([message])).toMatchObject([{ data: ['unknown'] }]);
  },
);

test('other namespaces are left to the stock decoder', () => {
  for (const messages of [['2/other,["rpa:x",1]'], ['0{"token":"t"}'], ['1']]) {
    expect(decode(messages)).toEqual(decode(messages, Decoder));
  }
});

test('an event with any number of binary parts keeps its job and verdict, and the next is read', () => {
  const output = { text: 'x'.repeat(2_000_000), pages: Array(50).fill(Buffer.from('a')) };
  const data = ['rpa:x', { output, jobId: 'j', success: true }];
  const messages = new Encoder().encode({ type: PacketType.EVENT, nsp: '/', id: 7, data });

  expect(decode([...messages, '2["rpa:y",1]'])).toMatchObject([
    { id: 7, data: ['rpa:x', { text: '{"jobId":"j","success":true,"output":(binary data)}' }] },
    { data: ['rpa:y', { text: '1' }] },
  ]);
});

test('only an event may be larger than 1 MiB', () => {
  const large = JSON.stringify('x'.repeat(1024 * 1024));
  expect(decode([`2["rpa:job:result",${large}]`])[0].data[1].text).toBe(large);
  expect(() => decode([`31[${large}]`])).toThrow('packet too large');
});
