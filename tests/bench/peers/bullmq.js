// BullMQ as a Peer (../src/actors/peer.ts).
import { Queue, QueueEvents, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { inBatches } from './in-batches.js';

const NAME = 'bench';
/** Above any number in flight, so that no job waits for a place. */
const CONCURRENCY = 320;

const connect = (url) => new Redis(url, { maxRetriesPerRequest: null });

/** A Worker fetches one job after the other. Several fetch side by side, and so share Redis's flushes. */
export async function startWorker({ url, workers = 1 }, work) {
  for (let started = 0; started < workers; started++) {
    const options = { connection: connect(url), concurrency: CONCURRENCY / workers };
    await new Worker(NAME, async ({ data }) => work(data), options).waitUntilReady();
  }
}

export async function connectCaller({ url, batched }) {
  const queue = new Queue(NAME, { connection: connect(url) });
  const events = new QueueEvents(NAME, { connection: connect(url), lastEventId: '0' });
  await Promise.all([queue.waitUntilReady(), events.waitUntilReady()]);
  const add = batched
    ? inBatches((jobs) => queue.addBulk(jobs))
    : ({ name, data, opts }) => queue.add(name, data, opts);

  // One listener for all jobs saves the extra round trip that waitUntilFinished makes for each.
  const waiting = new Map();
  events.on('completed', ({ jobId, returnvalue }) => waiting.get(jobId)?.resolve(returnvalue));
  events.on('failed', ({ jobId, failedReason }) => waiting.get(jobId)?.reject(new Error(failedReason)));
  return (input) =>
    new Promise((resolve, reject) => {
      waiting.set(input.order, { resolve, reject });
      add({ name: 'noop', data: input, opts: { jobId: input.order } }).catch(reject);
    }).finally(() => waiting.delete(input.order));
}
