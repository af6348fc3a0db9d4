import { spawnSync } from 'node:child_process';
import { job, jobRequest } from './calls/jobs.ts';
import { KEPT_AS_TEXT } from './client.ts';
import { SECTIONS } from './contract.ts';
import { listFields } from './list-fields.ts';
import { describeApi } from './openapi.ts';

test('docs/rest-api.md says what the contract says', () => {
  const check = spawnSync(process.execPath, ['scripts/write-rest-reference.js', '--check'], {
    encoding: 'utf8',
  });
  expect(check).toMatchObject({ stderr: '', status: 0 });
});

test('no route stands in two sections', () => {
  const routes = Object.values(SECTIONS).flatMap(Object.keys);
  expect(routes).toEqual([...new Set(routes)]);
});

test("the client keeps as text every member that holds other people's JSON, and no other", () => {
  const [json, typed] = [new Set(), new Set()];
  const { paths, components } = describeApi('');
  const responses = Object.values(paths).flatMap((calls) =>
    Object.values(calls).map((each) => each.responses),
  );
  JSON.stringify([responses, components], (key, value) => {
    if (key !== 'properties') return value;
    for (const [name, schema] of Object.entries(value))
      (Object.keys(schema).join() === 'description' ? json : typed).add(name);
    return value;
  });

  // We write these two ourselves.
  expect(json).toEqual(new Set([...KEPT_AS_TEXT, 'health', 'revocation']));
  expect([...KEPT_AS_TEXT].filter((name) => typed.has(name))).toEqual([]);
});

test("a job's fields are listed with what a flag or a row needs", () => {
  expect(listFields(jobRequest)).toContainEqual({
    name: 'priority',
    type: 'integer',
    description: 'In the queue, higher goes first.',
    default: 0,
    minimum: -100,
    maximum: 100,
    isRequired: false,
    isNullable: false,
  });
  expect(listFields(job).find(({ name }) => name === 'endedAt')).toMatchObject({
    format: 'date-time',
    isNullable: true,
  });
});
