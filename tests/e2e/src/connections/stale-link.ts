import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A relay to a gateway that, like a NAT or a pulled cable, never tells the gateway that a machine has gone. */
export async function staleLink(gatewayUrl) {
  const { hostname, port } = new URL(gatewayUrl);
  const [machineEnds, gatewayEnds] = [[], []];
  const server = createServer((machineEnd) => {
    const gatewayEnd = connect(Number(port), hostname);
    machineEnds.push(machineEnd.on('error', () => undefined));
    gatewayEnds.push(gatewayEnd.on('error', () => undefined));
    machineEnd.on('data', (chunk) => gatewayEnd.write(chunk));
    gatewayEnd.on('data', (chunk) => machineEnd.writable && machineEnd.write(chunk));
    gatewayEnd.on('close', () => machineEnd.end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    cutMachineSide: () => machineEnds.forEach((end) => end.destroy()),
    close() {
      for (const end of [...machineEnds, ...gatewayEnds]) end.destroy();
      server.close();
    },
  };
}
