import { Decoder, Encoder, PacketType, type Packet } from 'socket.io-parser';
import { RawJson, stringifyJson } from './exact-json.ts';
import { jsonElements, jsonMembers, parseJsonString } from './json-text.ts';

/** A client may spell out the default namespace. */
const EVENT_HEADER = /^(?:2|5(\d{1,9})-)(?:\/,)?(\d{0,15})(?=\[)/;
/** Room for a connect token that carries the largest fingerprint, or for an ack with a long error. */
const MAX_OTHER_PACKET_LENGTH = 1024 * 1024;

const LARGE_EVENT_LENGTH = 64 * 1024;
const NAME_BEFORE_OBJECT = /^\[("[^"\\]{0,100}"), ?(?=\{)/;

/**
 * A large event is not searched for the end of its payload, so that its handler can choose when to spend that time.
 * Any further argument then trails the object, where `jsonMembers` never looks.
 */
function nameAndPayload(array: string): (string | undefined)[] {
  const start = array.length > LARGE_EVENT_LENGTH && array.endsWith('}]') && NAME_BEFORE_OBJECT.exec(array);
  return start ? [start[1], array.slice(start[0].length, -1)] : (jsonElements(array, 2) ?? []);
}

/** A payload with binary parts is not JSON. Enough of it is kept for a result to fail its job with a reason. */
function withoutBinary(payload: string | undefined): string {
  const { jobId = 'null', success = 'null' } = jsonMembers(payload, ['jobId', 'success']) ?? {};
  return `{"jobId":${jobId},"success":${success},"output":(binary data)}`;
}

class TextEncoder extends Encoder {
  override encode(packet: Packet): string[] {
    if (packet.type !== PacketType.EVENT) return super.encode(packet) as string[];
    return [`2${packet.id ?? ''}${stringifyJson(packet.data)}`];
  }
}

class TextDecoder extends Decoder {
  private attachmentsToSkip = 0;

  override add(message: unknown): void {
    if (typeof message !== 'string') return this.attachmentsToSkip-- > 0 ? undefined : super.add(message);
    const header = EVENT_HEADER.exec(message);
    if (!header) {
      if (message.length > MAX_OTHER_PACKET_LENGTH) throw new Error('packet too large');
      return super.add(message);
    }
    const [whole, attachments, id] = header;
    this.attachmentsToSkip = Number(attachments ?? 0);
    const [nameText, text] = nameAndPayload(message.slice(whole.length));
    const payload = attachments ? withoutBinary(text) : text;
    const name = parseJsonString(nameText);
    // Socket.IO's own events, such as "disconnect", have no colon and must not come from the wire.
    const event = name?.includes(':') ? name : 'unknown';
    this.emitReserved('decoded', {
      type: PacketType.EVENT,
      nsp: '/',
      id: id ? Number(id) : undefined,
      data: payload === undefined ? [event] : [event, new RawJson(payload)],
    });
  }
}

/**
 * Socket.IO's wire format, unchanged, for the default namespace. An event's payload arrives as RawJson
 * and may hold RawJson when sent. So numbers keep their digits, and a payload that is not valid JSON
 * (Python writes NaN) reaches its handler, where the stock parser would close the connection.
 */
export const textParser = { Encoder: TextEncoder, Decoder: TextDecoder };
