import type { Connection } from './connection.ts';
import { sendPacket } from './engine-io.ts';

/** Asks whether the far end is alive now, with an extra ping. */
export function probe(connection: Connection | undefined, timeoutMs: number): Promise<boolean> {
  const conn = connection?.socket.conn;
  if (!connection || connection.phase === 'closed' || conn?.readyState !== 'open')
    return Promise.resolve(false);
  sendPacket(conn, 'ping');
  // Pongs come in order. One that answers an earlier ping may have been sent by a process that has since died.
  let pongsAwaited = connection.unansweredPings;

  return new Promise((resolve) => {
    const finish = (answered: boolean): void => {
      clearTimeout(timer);
      conn.off('heartbeat', onPong).off('close', onClose);
      // A goodbye that came just before the pong is handled a tick later, and makes the pong void.
      setImmediate(() => resolve(answered && connection.phase !== 'closed'));
    };
    const onPong = (): void => void (--pongsAwaited <= 0 && finish(true));
    const onClose = (): void => finish(false);
    const timer = setTimeout(onClose, timeoutMs);
    conn.on('heartbeat', onPong).once('close', onClose);
  });
}
