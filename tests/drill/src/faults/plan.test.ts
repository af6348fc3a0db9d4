import { planFaults } from './plan.ts';

test('a seed decides the faults', () => {
  expect(planFaults(1, 60, 30)).toEqual(planFaults(1, 60, 30));
  expect(planFaults(1, 60, 30)).not.toEqual(planFaults(2, 60, 30));
});

test('every kind of fault comes once before the deck is dealt again', () => {
  const firstRound = planFaults(1, 120, 60).slice(0, 17);
  expect(new Set(firstRound.map(({ kind, part }) => `${kind} ${part}`)).size).toBe(15);
});
