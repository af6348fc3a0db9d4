import { buffer } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { cellText } from '../cell.ts';
import { read } from '../reading.fixture.ts';
import { writeXlsx } from './xlsx.ts';

test('rows that do not fit a sheet go on in the next, and a full sheet starts no empty one', async () => {
  const write = (texts) =>
    buffer(
      writeXlsx(
        ['Name'],
        [...texts].map((text) => [text]),
        2,
      ),
    );
  const textOn = async (file, sheet) =>
    (await read(file, { sheet }, {})).rows.map(({ cells }) => cellText(cells[0])).join('');

  const file = await write('abcde');
  for (const [sheet, text] of Object.entries({ Export: 'ab', 'Export 2': 'cd', 'Export 3': 'e' }))
    expect(await textOn(file, sheet)).toBe(text);
  expect((await write('abcd')).includes('sheet3.xml')).toBe(false);
});

test('a failure of the rows fails the workbook, and a reader who leaves stops the rows', async () => {
  function* failing() {
    yield* [['a'], ['b'], ['c']];
    throw new Error('lost');
  }
  await expect(buffer(writeXlsx(['Name'], failing(), 2))).rejects.toThrow('lost');

  await new Promise((stopped) => {
    async function* endless() {
      try {
        for (;;) {
          yield ['a'];
          output.destroy();
          await setImmediate();
        }
      } finally {
        stopped();
      }
    }
    const output = writeXlsx(['Name'], endless());
  });
});
