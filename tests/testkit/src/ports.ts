import { once } from 'node:events';
import { createServer } from 'node:net';
import { isPortFree, PORT_RANGE } from '@karma-rpa/cli/stack';

export interface PortRange {
  /** The first of 100 ports. A stack leaves those from +88 to +96 for the test's own use. */
  port: number;
  close(): void;
}

/** Claims a range against other test processes by holding one port of it. All lie below the ephemeral ports. */
export async function reservePorts(): Promise<PortRange> {
  for (;;) {
    const port = 11_000 + PORT_RANGE * Math.floor(Math.random() * 200);
    const claim = createServer()
      .listen(port + 97, '127.0.0.1')
      .unref();
    if (!(await once(claim, 'listening').catch(() => false))) continue;
    const others = Array.from({ length: PORT_RANGE }, (_, offset) => port + offset).filter(
      (each) => each !== port + 97,
    );
    if ((await Promise.all(others.map(isPortFree))).every(Boolean))
      return { port, close: () => void claim.close() };
    claim.close();
  }
}
