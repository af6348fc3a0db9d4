import { BLANK_JOB } from '../job/job.ts';
import { decideRows } from './run-once.ts';

const caller = { workspaceId: 'w', apiKeyId: 'k', scope: undefined };
const ENDINGS = [
  { status: 'succeeded' },
  { status: 'running' },
  { status: 'failed', reason: 'capability_failed' },
  { status: 'failed', reason: 'business_failure', needsLook: true },
  { status: 'failed', reason: 'business_failure', didNothing: true },
  { status: 'failed', reason: 'transient_failure', harmless: true, didNothing: true },
  { status: 'cancelled', reason: 'cancelled', unstarted: true, didNothing: true },
];

// Three lines of one invoice, sent again and again in any order and selection. Each may be edited between two files.
test('no line that may have been entered runs again, and a line that is alone and safe always does', () => {
  let seed = 7;
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  let ranAgain = 0;
  for (let round = 0; round < 500; round++) {
    const lines = Array.from({ length: 1 + below(3) }, (_, id) => ({ id, edits: 0, jobs: [] }));
    const earlier = [];
    for (let file = 0; file < 5; file++) {
      const sent = lines.filter(() => file === 0 || below(4) > 0).sort(() => below(3) - 1);
      const keys = sent.map((line) => `${line.id}.${(line.edits += Number(below(3) === 0))}`);
      const rows = keys.map((key) => ({ referenceKey: 'R', inputKey: key, contentKey: key, siblings: keys }));

      decideRows(caller, 'number', rows, earlier).forEach((decision, at) => {
        const { jobs } = sent[at];
        const last = jobs.at(-1);
        if (lines.length === 1 && (last?.harmless || last?.unstarted)) expect(decision.runs).toBe(true);
        if (!decision.runs) return;
        expect(jobs.filter(({ didNothing }) => !didNothing)).toEqual([]);
        if (last) ranAgain++;
        const ending = ENDINGS[below(ENDINGS.length)];
        const job = { ...BLANK_JOB, ...ending, id: `${file} ${at}`, batchId: `${file}`, callerId: 'k' };
        jobs.push(job);
        for (const row of earlier) if (decision.replaces.includes(row.job)) row.job = job;
        earlier.push({ ...rows[at], batchId: job.batchId, referenceColumn: 'number', job });
      });
    }
  }
  expect(ranAgain).toBeGreaterThan(100);
});
