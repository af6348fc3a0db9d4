import fc from 'fast-check';
import { permittedClients, presentClients } from './eligibility.ts';

const SEEDED = { seed: 11, numRuns: 1000 };

const mostly = (usual, ...others) => fc.constantFrom(usual, usual, usual, ...others);
const client = fc.record({
  status: mostly('active', 'pending', 'revoked'),
  paused: mostly(false, true),
  route: mostly({ up: true }, { up: false }, undefined),
  published: mostly(true, false),
  approved: mostly(true, false),
});

function eligible(target, clients, when) {
  const permitted = permittedClients(target, clients, when);
  return permitted.reason ? permitted : presentClients(target, permitted, ({ up }) => up);
}

test('a client is refused for the first thing that stands in the way', () => {
  const property = fc.property(client, (policy) => {
    const obstacles = [
      policy.status === 'revoked' && 'client_revoked',
      policy.status === 'pending' && 'client_not_active',
      policy.paused && 'client_paused',
      !policy.route && 'client_offline',
      !policy.published && 'capability_not_found',
      !policy.approved && 'capability_not_approved',
      !policy.route?.up && 'client_offline',
    ];
    expect(eligible({ pool: '' }, [policy], 'now').reason).toBe(obstacles.find(Boolean));
  });
  fc.assert(property, SEEDED);
});

test("a pool's job may go to exactly the members that would take it by their own id", () => {
  const property = fc.property(
    fc.array(client, { maxLength: 4 }),
    fc.constantFrom('now', 'later'),
    (members, when) => {
      const found = eligible({ pool: 'erp' }, members, when);
      expect(found.reason ? [] : found).toEqual(
        members.filter((each) => !eligible({ pool: '' }, [each], 'now').reason),
      );
    },
  );
  fc.assert(property, SEEDED);
});
