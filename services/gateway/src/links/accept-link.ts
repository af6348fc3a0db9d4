import { GATEWAY_ID_HEADER } from '@karma-rpa/rpc';
import { unavailable } from '@karma-rpa/runtime';
import type { Offers } from '../sockets/offers.ts';
import { Link, type LinkStream } from './link.ts';
import type { Outbox } from './outbox.ts';

export function acceptLink(stream: LinkStream, gatewayId: string, outbox: Outbox, offers: Offers): void {
  if (stream.metadata.get(GATEWAY_ID_HEADER)[0] !== gatewayId) {
    return void stream.emit('error', unavailable(new Error('another gateway now has this address')));
  }
  const link: Link = new Link(
    stream,
    (message) => {
      for (const receipt of message.receipts) outbox.receive(receipt);
      for (const offer of message.offers) offers.deliver(offer, link);
      for (const inquiry of message.inquiries) void offers.inquire(inquiry);
      for (const notice of message.cancelNotices) offers.askToStop(notice);
      for (const question of message.backlogQuestions) void offers.answer(question, link);
    },
    () => outbox.links.delete(link),
  );
  outbox.links.add(link);
}
