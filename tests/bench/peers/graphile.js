// Graphile Worker as a Peer (../src/actors/peer.ts). It keeps no results, so one statement stores and announces them.
import { Logger, makeWorkerUtils, run } from 'graphile-worker';
import pg from 'pg';
import { inBatches } from './in-batches.js';

const STORE_RESULTS = `
  WITH stored AS (INSERT INTO results SELECT * FROM unnest($1::text[], $2::text[]) RETURNING *)
  SELECT count(pg_notify('results', id || ' ' || output)) FROM stored`;

/** By default it logs a line for every job. */
const logger = new Logger(() => (level, message) => level === 'error' && console.error(message));

export async function startWorker({ url, batched }, work) {
  const pool = new pg.Pool({ connectionString: url, max: 24, idleTimeoutMillis: 0 });
  await pool.query('CREATE TABLE results (id text PRIMARY KEY, output text NOT NULL)');
  const storeAll = (results) =>
    pool.query({
      name: 'store',
      text: STORE_RESULTS,
      values: [results.map(({ id }) => id), results.map(({ output }) => output)],
    });
  const store = batched ? inBatches(storeAll) : (result) => storeAll([result]);

  // The figures of https://worker.graphile.org/docs/performance, but for one: a batch of results can be
  // no larger than the number of tasks that run at once.
  const batching = {
    concurrentJobs: 256,
    localQueue: { size: 500 },
    completeJobBatchDelay: 0,
    failJobBatchDelay: 0,
  };
  await run({
    noHandleSignals: true,
    taskList: { noop: (input) => store({ id: input.order, output: JSON.stringify(work(input)) }) },
    preset: {
      worker: {
        connectionString: url,
        logger,
        concurrentJobs: 24,
        maxPoolSize: 25,
        ...(batched && batching),
      },
    },
  });
}

export async function connectCaller({ url, batched }) {
  const utils = await makeWorkerUtils({ connectionString: url, logger });
  const add = batched
    ? inBatches((inputs) => utils.addJobs(inputs.map((payload) => ({ identifier: 'noop', payload }))))
    : (input) => utils.addJob('noop', input);

  const waiting = new Map();
  const listener = new pg.Client(url);
  listener.on('notification', ({ payload }) => {
    const gap = payload.indexOf(' ');
    waiting.get(payload.slice(0, gap))?.(JSON.parse(payload.slice(gap)));
  });
  await listener.connect();
  await listener.query('LISTEN results');
  return (input) =>
    new Promise((resolve, reject) => {
      waiting.set(input.order, resolve);
      add(input).catch(reject);
    }).finally(() => waiting.delete(input.order));
}
