import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tool } from '@karma-rpa/testkit';
import dns from 'dns-packet';
import { mapNames } from './containers.ts';
import { run } from './programs.ts';

/** A copy of the compose files. Its `docker` only notes its arguments, since no engine is at hand. */
export function composeProject(dir) {
  mkdirSync(join(dir, 'bin'), { recursive: true });
  for (const path of ['docker-compose.yml', 'deploy/compose'])
    cpSync(path, join(dir, path), { recursive: true });
  writeFileSync(join(dir, 'bin/docker'), '#!/bin/sh\necho "$*" >>docker.log\n', { mode: 0o755 });
  const options = { cwd: dir, env: { PATH: `${dir}/bin:/usr/bin:/bin`, HOME: dir } };
  return {
    envFile: join(dir, '.env'),
    up: () => run(join(dir, 'deploy/compose/up.sh'), [], options),
    config: async () => JSON.parse(await run(tool('docker-compose'), ['config', '--format=json'], options)),
  };
}

/** Answers as Docker's DNS does: with the address of every container of a service. */
async function serveNames(sandbox, addresses) {
  const socket = sandbox.own(createSocket('udp4'));
  socket.on('message', (message, from) => {
    const { id, questions } = dns.decode(message);
    const [{ name, type }] = questions;
    const answers = type === 'A' ? addresses[name].map((data) => ({ name, type, ttl: 600, data })) : [];
    socket.send(dns.encode({ type: 'response', id, questions, answers }), from.port, from.address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${socket.address().port}`;
}

/** Runs the configuration that the balancer mounts, with its listeners and name server moved to loopback. */
export async function startBalancer(sandbox, service, address, addresses, secretFiles) {
  const config = readFileSync(service.volumes[0].source, 'utf8')
    .replace('127.0.0.11:53', await serveNames(sandbox, addresses))
    .replaceAll('bind :', `bind ${address}:`);
  const file = join(sandbox.dir, 'haproxy.cfg');
  writeFileSync(file, config);
  return sandbox.start({
    name: 'balancer',
    command: tool('haproxy'),
    // Fewer connections than the file asks for, which would need a container's limit on open files.
    args: ['-db', '-n', '400', '-f', file],
    options: { env: mapNames(service.environment, secretFiles) },
    isReady: async () => (await fetch(`http://${address}:8080/readyz`)).ok,
  });
}
