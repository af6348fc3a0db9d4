import { sharedStack } from '@karma-rpa/testkit';
import { member, POOL } from '../queue/scene.ts';
import { TerminalUser } from './terminal-user.ts';

const shared = sharedStack();

test('hours are set as people write them, a holiday is added to them, and a job is sent for later', async () => {
  await member(shared.workspace);
  const user = new TerminalUser(shared);
  const json = async (...args) => JSON.parse((await user.karma([...args, '--json'])).stdout);
  const periods = ['--open', 'Mon–Wed, Fri 8:00–18:00', '--open', 'sat-mon 22:00-06:00'];
  await json('hours', 'set', '--pool', POOL, ...periods, '--time-zone', 'Europe/Berlin');

  expect(await json('hours', 'set', '--pool', POOL, '--holiday', '2027-12-31,2027-12-24')).toMatchObject({
    timeZone: 'Europe/Berlin',
    periods: [
      { days: ['mon', 'tue', 'wed', 'fri'], from: '08:00', to: '18:00' },
      { days: ['sat', 'sun', 'mon'], from: '22:00', to: '06:00' },
    ],
    holidays: ['2027-12-24', '2027-12-31'],
  });
  const job = await json(
    'jobs',
    'dispatch',
    '--pool',
    POOL,
    'echo',
    '--not-before',
    '2h',
    '--reference',
    'PO-1',
  );
  expect(job).toMatchObject({
    reference: 'PO-1',
    waitingFor: { reason: 'not_before', until: job.notBefore },
  });
});
