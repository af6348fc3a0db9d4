import { read } from '../reading.fixture.ts';

const ROWS = 'Invoice No;Supplier;Amount\nA-1;Acme Ltd;10,50\nA-2;Bolt;20\n';

test.each([
  ['Summe März;;30,50', 'a total'],
  ['Total général;;30,50', 'a total'],
  ['Total (2 invoices);EUR;30,50', 'a total'],
  ['Gesamtergebnis;2;30,50\nPrinted by Ann;;', 'a total'],
  ['Acme Total;;10,50\nA-3;Cork;1', 'a total'],
  [';;30,50', 'a total'],
  ['*** End of report ***;;', 'a remark'],
  ['Cost centre 4711;;\nA-3;Cork;1', 'a remark'],
  ['\n;Checked by Ann;', 'a remark'],
  ['---;-----;---', 'a ruled line'],
])('%j is %s, and no job', async (below, kind) => {
  const { rows } = await read(ROWS + below);
  expect(rows.slice(0, 3).map(({ problems }) => problems)).toEqual([
    [],
    [],
    [`The row looks like ${kind}. Delete it.`],
  ]);
});

test.each([
  `${ROWS}A-3;;`,
  `${ROWS};Cork Ltd;`,
  'Supplier;Invoice No;Amount\nAcme;1;5\nTotal;2;7\nTotal Energies;3;6',
  'Supplier;Amount\nAcme Ltd;1\nBolt;2\nCork Ltd;',
  'Supplier\nAcme\n\nCork Ltd',
])('each row of %j is data', async (file) =>
  expect((await read(file)).rows.flatMap(({ problems }) => problems)).toEqual([]),
);
