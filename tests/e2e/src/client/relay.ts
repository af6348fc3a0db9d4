import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { createServer as createTlsServer } from 'node:tls';

/** The network between a machine and a gateway, with the faults that networks have. */
export class Relay {
  /** While set, nothing from the machine arrives. */
  swallowing = false;
  /** What becomes of a WebSocket: 'passed', 'refused' or 'swallowed'. */
  webSockets = 'passed';
  /** While set, every request is answered with this status. */
  status = undefined;
  /** The first line of each request that began a chunk. */
  requests = [];
  sockets = new Set();

  static async to(url, tls) {
    const relay = new Relay();
    const serve = (socket) => relay.serve(socket, new URL(url).port);
    relay.server = tls ? createTlsServer(tls, serve) : createServer(serve);
    await once(relay.server.listen(0, '127.0.0.1'), 'listening');
    relay.url = `${tls ? 'https' : 'http'}://127.0.0.1:${relay.server.address().port}`;
    return relay;
  }

  serve(machine, port) {
    const gateway = connect(port, '127.0.0.1');
    this.sockets.add(machine);
    machine.on('error', () => undefined).on('close', () => gateway.end());
    gateway.on('error', () => machine.destroy()).pipe(machine);
    machine.on('data', (chunk) => {
      const [request] = /^(GET|POST) \S+/.exec(chunk.toString('latin1', 0, 300)) ?? [];
      if (request) this.requests.push(request);
      const fate = request?.includes('transport=websocket') ? this.webSockets : 'passed';
      const status = fate === 'refused' ? 403 : request && this.status;
      if (status) {
        gateway.unpipe(machine);
        machine.end(`HTTP/1.1 ${status} No\r\nconnection: close\r\ncontent-length: 2\r\n\r\nNo`);
      } else if (!this.swallowing && fate === 'passed') gateway.write(chunk);
    });
  }

  cut() {
    for (const socket of this.sockets) socket.destroy();
    this.sockets.clear();
  }

  close() {
    this.cut();
    this.server.close();
  }
}
