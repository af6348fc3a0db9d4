import { lineOf, shareOut, SHARES } from './lines.ts';

const line = (url, workspaceId = 'w', bytes = 0) => lineOf({ workspaceId, url, bytes });
const deep = (lines) => [...new Set(lines)].map((line) => ({ line, count: 1000 }));
const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const total = (given) => given.reduce((sum, { count }) => sum + count, 0);

test('a URL that holds its whole share leaves room for its neighbours', () => {
  const [slow, other] = [line('https://a.test/slow?job=1'), line('https://a.test/other')];
  expect(line('https://a.test/slow?job=2')).toBe(slow);
  expect(
    shareOut([...deep([slow]), { line: other, count: 3 }], [{ line: slow, count: SHARES.line }]),
  ).toEqual([{ line: other, count: 3 }]);
});

test('an origin, a workspace and large bodies are each bounded, and another workspace is not touched', () => {
  expect(total(shareOut(deep(many(500, (at) => line(`https://a.test/${at}`))), []))).toBe(SHARES.origin);
  expect(total(shareOut(deep(many(50, (at) => line(`https://${at}.test`, 'w', 4e6))), []))).toBe(
    SHARES.largeOfWorkspace,
  );
  const flood = deep(many(500, (at) => line(`https://${at}.test`)));
  const open = shareOut(flood, []);
  expect(total(open)).toBe(SHARES.workspace);
  const stranger = line('https://0.test', 'another');
  expect(shareOut([...flood, ...deep([stranger])], open)).toEqual([{ line: stranger, count: SHARES.line }]);
});

test('the last room goes to the line with the fewest open attempts', () => {
  const [a, b, c, fresh] = ['a', 'b', 'c', 'd'].map((path) => line(`https://a.test/${path}`));
  const open = [
    { line: a, count: 19 },
    { line: b, count: 20 },
    { line: c, count: 20 },
  ];
  expect(shareOut(deep([a, b, c, fresh]), open)).toEqual([{ line: fresh, count: 1 }]);
});
