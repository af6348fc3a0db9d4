import { once } from 'node:events';
import { SMTPServer } from 'smtp-server';

/** An SMTP server on loopback. It answers an address with its `replies` in turn, and then takes it. */
export async function startMailServer() {
  const [replies, asked, received] = [{}, [], []];
  const smtp = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo({ address }, _session, answer) {
      asked.push(address);
      const responseCode = replies[address]?.shift();
      answer(responseCode && Object.assign(new Error('Not this one'), { responseCode }));
    },
    onData(stream, { envelope }, answer) {
      received.push(envelope.rcptTo.map(({ address }) => address));
      stream.resume().on('end', () => answer());
    },
  });
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  const url = `smtp://127.0.0.1:${smtp.server.address().port}`;
  return { url, replies, asked, received, close: () => new Promise((resolve) => smtp.close(resolve)) };
}
