// Preloaded into every Node process that is measured. It does nothing until it is asked, through a socket file.
import { Session } from 'node:inspector/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';

const session = new Session();

const commands = {
  async memory(): Promise<NodeJS.MemoryUsage> {
    await session.post('HeapProfiler.collectGarbage');
    return process.memoryUsage();
  },
  async startProfile(): Promise<void> {
    await session.post('Profiler.enable');
    await session.post('Profiler.start');
  },
  stopProfile: async () => (await session.post('Profiler.stop')).profile,
};

export type ProbeCommands = typeof commands;

if (isMainThread) {
  session.connect();
  createServer((socket) => {
    socket.once('data', (name) => {
      void commands[String(name) as keyof ProbeCommands]().then((answer) =>
        socket.end(JSON.stringify(answer ?? null)),
      );
    });
  })
    .listen(join(process.env.BENCH_PROBES!, String(process.pid)))
    .unref();
}
