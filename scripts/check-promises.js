// Shows that the tests guard the promises: builds the product with one planted fault at a time, and requires
// the test that is named for it to fail on an assertion. Arguments choose promises by number, or faults by a part
// of their name.
import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { bundle } from './build.js';
import { FAULTS, PROMISES } from './planted-faults.js';

// Under node_modules, so that the build finds the packages that it leaves outside.
const WORK = resolve('node_modules/.cache/karma-promises', String(process.pid));
const CAUGHT = 'caught';

/** False if the snippet is not in the build exactly once. */
async function buildWith({ file, find, replace }) {
  const pieces = readFileSync(file, 'utf8').split(find);
  let planted = false;
  const setup = (build) =>
    build.onLoad({ filter: /\.(ts|lua)$/ }, ({ path }) => {
      if (path !== resolve(file)) return undefined;
      planted = pieces.length === 2;
      return { contents: pieces.join(replace), loader: extname(file) === '.lua' ? 'text' : 'ts' };
    });
  await bundle(WORK, [{ name: 'plant', setup }]);
  return planted;
}

function runTest({ testFile, test, file, find, replace }) {
  // A title from test.each stands for all of its cases.
  const pattern = `${test.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/%[sdij]/g, '.*')}$`;
  const jest = [
    '--experimental-vm-modules',
    'node_modules/jest/bin/jest.js',
    '--reporters=./scripts/jest-outcomes.js',
  ];
  const { stdout } = spawnSync(process.execPath, [...jest, '-t', pattern, '--runTestsByPath', testFile], {
    env: {
      ...process.env,
      KARMA_TEST_ENTRY: join(WORK, 'karma-rpa.js'),
      // The client's tests build its command themselves.
      KARMA_TEST_FAULT: JSON.stringify({ file, find, replace }),
    },
    encoding: 'utf8',
  });
  return JSON.parse(stdout.match(/^\[\{.*\}\]$/m)?.[0] ?? '[]');
}

async function judge(fault) {
  if (!(await buildWith(fault))) return 'the snippet does not match';
  const ran = runTest(fault);
  if (ran.length === 0) return 'no such test ran';
  if (ran.some(({ onAssertion }) => onAssertion)) return CAUGHT;
  const failed = ran.find(({ failure }) => failure);
  if (!failed) return 'NOT CAUGHT';
  console.error(failed.failure);
  return 'failed, but on no assertion';
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PROMISES);
const rows = [];
for (const choice of chosen) {
  const faults = FAULTS.filter(({ promise, fault }) =>
    choice in PROMISES ? String(promise) === choice : fault.includes(choice),
  );
  if (faults.length === 0) rows.push({ fault: choice, outcome: 'no such fault is planted' });
  for (const fault of faults) {
    const startedAt = performance.now();
    const outcome = await judge(fault);
    console.error(`${fault.fault}: ${outcome}`);
    const seconds = Math.round((performance.now() - startedAt) / 1000);
    rows.push({
      promise: `${fault.promise}. ${PROMISES[fault.promise]}`,
      fault: fault.fault,
      outcome,
      seconds,
    });
  }
}
rmSync(WORK, { recursive: true, force: true });
console.table(rows);
process.exitCode = rows.every(({ outcome }) => outcome === CAUGHT) ? 0 : 1;
