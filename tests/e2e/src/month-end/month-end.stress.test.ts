// 2,000 invoices, 40 desktops, a portal that allows 3 logins, and it is patch night.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isOpen, LIMITS } from '@karma-rpa/protocol';
import { statusName } from '@karma-rpa/rpc';
import { eventually, TestStack } from '@karma-rpa/testkit';
import { SUCCEEDED, times } from '../jobs/scene.ts';
import { change, POOL } from '../queue/scene.ts';
import { buildDesktops, Room } from './room.ts';

const INVOICES = 2000;
const [ROOMS, DESKTOPS_PER_ROOM] = [4, 10];
const SEATS = 3;
/** A desktop hangs on each of these, and its room is killed, so that every kill strikes work in progress. */
const HANGING = [0.075, 0.45, 0.6, 0.75, 0.9].map((share) => Math.round(share * INVOICES));
const TIME_LIMIT_MS = 540_000;

let stack, workspace, portalLog, rooms;

const note = (entry) => appendFileSync(portalLog, `${JSON.stringify(entry)}\n`);
/** In the order of the appends, so no clock is involved. */
const readLog = () => readFileSync(portalLog, 'utf8').split('\n').slice(0, -1).map(JSON.parse);
const entries = (log) => log.filter(({ event }) => event === 'enter');
const slotHolders = async () => (await workspace.caller().listJobs({ holdingSlot: true })).jobs;

beforeAll(async () => {
  stack = await TestStack.start({ gateways: 2, dispatchers: 2 });
  workspace = await stack.workspace();
  const folder = join(stack.options.dir, 'desktops');
  await buildDesktops(folder);
  portalLog = join(folder, 'portal.log');
  note({ event: 'open' });
  rooms = await times(ROOMS, async (room) => {
    const desktops = await times(DESKTOPS_PER_ROOM, async (seat) => {
      const { clientId, credential } = await workspace.enrol();
      await change(workspace, { clientId }, { labels: [POOL] });
      return { clientId, credential, url: stack.gateways[room % 2].url, ours: seat % 2 === 0 };
    });
    return stack.own(new Room(folder, desktops));
  });
  await Promise.all(rooms.map((room) => room.start()));
  await workspace
    .api()
    .ok('POST', '/resources', { name: 'Portal', seats: SEATS, capabilities: ['file_invoice'] });
});
afterAll(() => stack?.dispose());

/** Returns each invoice's job id. One in twenty is sent to both replicas at once. */
async function sendInvoices() {
  const jobIds = [];
  let next = 0;
  await times(50, async () => {
    for (let invoice; (invoice = next++) < INVOICES;) {
      const inputJson = JSON.stringify({ invoice, hangs: HANGING.includes(invoice) });
      const request = {
        pool: POOL,
        capability: 'file_invoice',
        queueSeconds: 3600,
        maxWaitSeconds: 10,
        inputJson,
      };
      const answers = await times(invoice % 20 ? 1 : 2, (copy) =>
        workspace
          .caller((invoice + copy) % 2)
          .dispatchJob({ ...request, idempotencyKey: `invoice-${invoice}` }),
      );
      jobIds[invoice] = answers[0].jobId;
      expect(answers.at(-1).jobId).toBe(answers[0].jobId);
    }
  });
  return jobIds;
}

/** Our client tells the server what it no longer runs. For a spec-only one, an admin has to. */
async function powerCycle(room) {
  await room.close();
  note({ event: 'killed', clientIds: room.desktops.map(({ clientId }) => clientId) });
  const specOnly = room.desktops.filter(({ ours }) => !ours).map(({ clientId }) => clientId);
  for (const clientId of specOnly) {
    await eventually(async () =>
      expect((await workspace.api().ok('GET', `/clients/${clientId}`)).online).toBe(false),
    );
  }
  await eventually(async () => {
    const held = (await slotHolders()).filter(({ clientId }) => specOnly.includes(clientId));
    for (const { jobId } of held) await workspace.api().call('POST', `/jobs/${jobId}/release`);
    expect(held).toEqual([]);
  });
  await room.start();
}

/** Restarts rooms as they hang, until no more than `left` invoices are queued. */
async function workUntil(left) {
  const isDone = async () => {
    const { queued } = await workspace.api().ok('GET', '/queue');
    return queued <= left && (left > 0 || (await slotHolders()).length === 0);
  };
  do {
    for (const room of rooms) if (room.isHung) await powerCycle(room);
    await sleep(200);
  } while (!(await isDone()));
}

/** Returns the entries that were made while the pause held. */
async function whilePaused(paths, wait) {
  const set = (paused) => Promise.all(paths.map((path) => workspace.api().ok('PATCH', path, { paused })));
  await set(true);
  const from = readLog().length;
  await wait();
  const during = entries(readLog().slice(from));
  await set(false);
  return during;
}

function mostAtOnce(log) {
  const inside = new Map();
  let most = 0;
  for (const { event, invoice, clientId, clientIds = [] } of log) {
    if (event === 'enter') most = Math.max(most, inside.set(invoice, clientId).size);
    if (event === 'leave') inside.delete(invoice);
    for (const [open, holder] of inside) if (clientIds.includes(holder)) inside.delete(open);
  }
  return most;
}

async function readJobs() {
  const jobs = new Map();
  let pageToken = '';
  do {
    const page = await workspace.caller().listJobs({ pageSize: LIMITS.pageSize, pageToken });
    for (const job of page.jobs) jobs.set(job.jobId, job);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return jobs;
}

test(
  'at month end no invoice runs twice, never more than 3 run at once, and each outcome is true',
  async () => {
    const jobIds = await sendInvoices();

    const patched = rooms.flatMap(({ desktops }) => desktops.slice(0, 2).map(({ clientId }) => clientId));
    const { queued } = await workspace.api().ok('GET', '/queue');
    const besidePatched = await whilePaused(
      patched.map((clientId) => `/clients/${clientId}`),
      () => workUntil(queued - INVOICES / 4),
    );
    const inPausedPool = await whilePaused([`/pools/${POOL}`], async () => {
      // Long enough for the queue's timer to come round twice.
      await sleep(1500);
      for (const room of rooms) if (room.isHung) await powerCycle(room);
    });
    await workUntil(0);

    const log = readLog();
    const ranOn = new Map(entries(log).map(({ invoice, clientId }) => [invoice, clientId]));
    expect(entries(log)).toHaveLength(ranOn.size);
    expect(mostAtOnce(log)).toBe(SEATS);
    expect(new Set(ranOn.values()).size).toBe(ROOMS * DESKTOPS_PER_ROOM);

    // Offers that were booked, or being booked, when the pause came still arrive.
    expect(besidePatched.filter(({ clientId }) => patched.includes(clientId)).length).toBeLessThanOrEqual(
      3 * SEATS,
    );
    expect(inPausedPool.length).toBeLessThanOrEqual(3 * SEATS);

    const jobs = await eventually(async () => {
      const found = await readJobs();
      expect([...found.values()].filter(({ status }) => isOpen(statusName(status)))).toEqual([]);
      return found;
    });
    expect(jobs.size).toBe(INVOICES);
    const filed = new Set(log.filter(({ event }) => event === 'leave').map(({ invoice }) => invoice));
    const outcomes = jobIds.map((jobId, invoice) => ({ invoice, ...jobs.get(jobId) }));
    const untrue = outcomes.filter(
      ({ invoice, status, mayHaveRun, clientId }) =>
        (status === SUCCEEDED && !filed.has(invoice)) ||
        (ranOn.has(invoice) && (!mayHaveRun || clientId !== ranOn.get(invoice))),
    );
    expect(untrue).toEqual([]);

    // A kill costs only the invoices that held a seat, and each of those is put before an admin.
    const unfinished = outcomes.filter(({ status, lateResult }) => status !== SUCCEEDED && !lateResult);
    expect(unfinished.map(({ invoice }) => invoice)).toEqual(expect.arrayContaining(HANGING));
    expect(unfinished.length).toBeLessThanOrEqual(HANGING.length * SEATS);
    expect(unfinished.filter(({ needsLook }) => !needsLook)).toEqual([]);
  },
  TIME_LIMIT_MS,
);
