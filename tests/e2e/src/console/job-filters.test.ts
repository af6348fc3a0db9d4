import { sharedStack } from '@karma-rpa/testkit';
import fc from 'fast-check';
import { job } from '../jobs/scene.ts';
import { seedJobs } from './seed.ts';
import { CONSOLE_API_STACK } from './stacks.ts';

const shared = sharedStack(CONSOLE_API_STACK);

describe('job filters', () => {
  async function listAll(filter, limit) {
    const jobs = [];
    for (let cursor = ''; cursor !== null;) {
      const query = new URLSearchParams(JSON.parse(JSON.stringify({ ...filter, limit, cursor })));
      const page = await shared.workspace.api().ok('GET', `/jobs?${query}`);
      jobs.push(...page.items);
      cursor = page.nextCursor;
    }
    return jobs;
  }

  test('any mix of filters pages through exactly the jobs that match, newest first', async () => {
    const machine = await shared.workspace.machine({ limits: { maxConcurrentJobs: 9 } });
    const other = await shared.workspace.register('Other');
    for (const clientId of [machine.clientId, other.id]) {
      await seedJobs(shared, clientId, 18, {
        capability: `(ARRAY['echo', 'hold'])[n % 2 + 1]`,
        status: `(ARRAY['succeeded', 'failed', 'timed_out'])[n % 3 + 1]`,
        reason: `(ARRAY[NULL, 'rejected', 'wait_timeout'])[n % 3 + 1]`,
        has_result: 'n % 3 = 0',
        holds_slot: 'n = 5',
        silence_deadline: `now() + interval '1 hour'`,
        accepted_at: 'now()',
        created_at: `date_trunc('day', now()) - (20 - n) * interval '1 hour'`,
      });
    }
    await shared.workspace.caller().dispatchJob(job(machine, 'hold'));
    await shared.workspace.caller().runJob(job(machine, 'echo'));
    const all = await listAll({}, 200);
    const times = all.map(({ createdAt }) => createdAt);
    expect(times).toHaveLength(38);
    expect(times).toEqual(times.toSorted().reverse());

    const sometimes = (...values) => fc.constantFrom(undefined, undefined, ...values);
    const filters = fc.record({
      clientId: sometimes(machine.clientId),
      capability: sometimes('echo', 'hold'),
      status: sometimes('running', 'timed_out'),
      reason: sometimes('wait_timeout'),
      since: sometimes(times[30]),
      until: sometimes(times[6]),
      holdsSlot: sometimes(undefined, undefined, true),
      needsLook: sometimes(true),
    });
    const holds = async ({ since, until, ...equal }) => {
      const matches = (each) =>
        Object.entries(equal).every(([name, value]) => value === undefined || each[name] === value) &&
        !(each.createdAt < since || each.createdAt >= until);
      expect(await listAll({ since, until, ...equal }, 4)).toEqual(all.filter(matches));
    };
    await fc.assert(fc.asyncProperty(filters, holds), { seed: 1, numRuns: 60, endOnFailure: true });
  });

  test.each([
    'reason=unheard_of',
    'since=yesterday',
    'until=0000-01-01T00:00:00Z',
    'capability=a%00',
    'needsLook=no',
  ])('%s is refused', async (query) => {
    const answer = await shared.workspace.api().call('GET', `/jobs?${query}`);
    expect(answer).toMatchObject({ status: 400, reason: 'invalid_request' });
  });
});
