import { listFields } from '@karma-rpa/api/list-fields';
import { stringifyJson } from '@karma-rpa/protocol';
import { Command } from 'commander';
import { z } from 'zod';
import { toOption } from './job-flags.ts';
import { toRow } from './job-view.ts';

const fields = listFields(
  z.object({
    costCentre: z.string().describe('Who pays.'),
    maxPages: z.int().min(1).max(9),
    dryRun: z.boolean(),
    accounts: z.array(z.int()),
    dueAt: z.string().meta({ format: 'date-time' }),
  }),
);

function parse(...args) {
  const command = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
  for (const field of fields) command.addOption(toOption(field));
  return command.parse(args, { from: 'user' }).opts();
}

test("a new field of a job's request is a flag, with the API's description and bounds", () => {
  const given = parse(
    '--cost-centre',
    '007',
    '--max-pages',
    '9',
    '--dry-run',
    '--accounts',
    '[9007199254740993]',
  );

  expect(stringifyJson(given)).toBe(
    '{"costCentre":"007","maxPages":9,"dryRun":true,"accounts":[9007199254740993]}',
  );
  expect(toOption(fields[0]).description).toBe('Who pays.');
  expect(() => parse('--max-pages', '10')).toThrow('from 1 to 9');
  expect(() => parse('--accounts', '[],"pool":"other"')).toThrow('must be JSON');
});

test('a new field of a job is a row, unless it has no value', () => {
  const values = ['Sales', 0, false, null, '2030-01-02T03:04:05.678Z'];

  expect(fields.map((field, at) => toRow(field, values[at]))).toEqual([
    { 'Cost centre': 'Sales' },
    { 'Max pages': '0' },
    { 'Dry run': 'no' },
    {},
    { 'Due at': '2030-01-02 03:04:05Z' },
  ]);
});
