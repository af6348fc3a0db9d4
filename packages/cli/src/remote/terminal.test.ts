import { table } from './terminal.ts';

test('columns line up behind wide letters, emoji and combining marks', () => {
  const rows = ['経理部', '🔩', 'Bu\u0308ro'].map((name) => [name, 1]);

  expect(table(['NAME', 'N'], rows, '')).toBe('NAME    N\n経理部  1\n🔩      1\nBu\u0308ro    1');
});
