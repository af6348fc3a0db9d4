import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { JobCancelled } from '../jobs/capability.ts';
import { execute } from '../jobs/execute.ts';
import { commandCapability } from './command.ts';
import { listProcesses } from '../processes/process-table.ts';

let cwd;
beforeEach(() => (cwd = realpathSync(mkdtempSync(join(tmpdir(), 'Büro 1 ')))));
afterEach(() => rmSync(cwd, { recursive: true }));

async function run(command, { inputJson = '{}', controller = new AbortController(), ...settings } = {}) {
  const capability = commandCapability({ name: 'test', command, cwd, ...settings });
  const reported = [];
  const { output, ...result } = await execute(
    capability,
    {
      jobId: crypto.randomUUID(),
      inputJson,
      scratchDir: join(cwd, 'scratch'),
      log: (line) => reported.push(line),
      setProgress: (progress) => reported.push(progress),
    },
    controller,
  );
  return { ...result, reported, text: output?.text, output: output && JSON.parse(output.text) };
}
const sh = (script, settings) => run(['sh', '-c', script], settings);
const living = async (pids) => (await listProcesses()).filter(({ pid }) => pids.includes(pid));

test('input reaches stdin as ASCII with its digits, and arguments are never read by a shell', async () => {
  const inputJson = '{"n":1234567890123456789,"s":"$(touch x) é🙂"}';
  expect((await run(['cat'], { inputJson })).text).toBe(
    '{"n":1234567890123456789,"s":"$(touch x) \\u00e9\\ud83d\\ude42"}',
  );
  expect((await run(['echo', '$HOME; touch x'])).output).toBe('$HOME; touch x');
  expect(existsSync(join(cwd, 'x'))).toBe(false);
});

test.each([
  ['text', 'PO 7\r\n', 'PO 7'],
  ['a number with leading zeros', '0042\n', '0042'],
  ['nothing', '\n', undefined],
  ['JSON after a BOM', '\uFEFF{"a":"é"}\r\n', { a: 'é' }],
  ['JSON in UTF-16', Buffer.from('\uFEFF{"a":"é"}\r\n', 'utf16le'), { a: 'é' }],
])('a command may print %s', async (_, printed, output) => {
  writeFileSync(join(cwd, 'printed'), printed);
  expect(await run(['cat', 'printed'])).toMatchObject({ success: true, output });
});

test('a command may ignore a large input, and a flood of output is only counted', async () => {
  const result = await sh('head -c 30000000 /dev/zero | tr "\\0" a', {
    inputJson: `"${'x'.repeat(1_000_000)}"`,
  });
  expect(result).toMatchObject({
    success: true,
    oversize: { bytes: 30_000_000, beginning: 'a'.repeat(16_000) },
  });
});

test('a failure carries the exit code and the end of stderr', async () => {
  const { success, error, output } = await sh('seq 50000 >&2; echo ERP is locked >&2; echo half; exit 3');
  expect(success).toBe(false);
  expect(error).toMatch(/^The command exited with code 3: [^]{3000,5000}50000\nERP is locked$/);
  expect(output).toMatchObject({ exitCode: 3, stdout: 'half' });
});

test('stderr is the log, a marked line sets the progress, and neither depends on how the bytes arrive', async () => {
  const { reported, error } = await sh(String.raw`exec >&2
    printf '\033[31mZo\303'; sleep 0.05; printf '\253\033[0m\r'; sleep 0.05; printf '\n\n1/2\r2/2\n'
    echo '::progress 12,5% Page 1'; echo '::progress 40'; echo '::progress 3rd page'; echo '::progressive'
    printf 'no line end'; exit 1`);
  expect(reported).toEqual([
    ...['Zoë', '', '1/2', '2/2'],
    ...[{ percent: 12.5, message: 'Page 1' }, { percent: 40 }, { message: '3rd page' }],
    ...['::progressive', 'no line end'],
  ]);
  expect(error).not.toContain('Page 1');
});

test('a line without an end is cut, and not gathered', async () => {
  const { reported } = await sh('head -c 20000000 /dev/zero | tr "\\0" a >&2; printf "\\nnext\\n" >&2');
  expect(reported).toEqual(['a'.repeat(4000), 'next']);
});

test.each(['ESRCH', 'EPERM'])(
  'a command that a cancel cannot reach (%s) keeps its own result',
  async (code) => {
    const controller = new AbortController();
    const { kill } = process;
    process.kill = () => {
      writeFileSync(join(cwd, 'missed'), '');
      throw Object.assign(new Error(code), { code });
    };
    try {
      const running = sh('until [ -e missed ]; do sleep 0.02; done; echo PO-7', { controller });
      controller.abort(new JobCancelled());
      const { success, cancelled, output } = await running;
      expect({ success, cancelled, output }).toEqual({ success: true, output: 'PO-7' });
    } finally {
      process.kill = kill;
    }
  },
);

test('a command gets its folder and variables, and never a credential', async () => {
  process.env.LEFT_AROUND = 'karma_cred_abc';
  writeFileSync(join(cwd, 'my robot'), '#!/bin/sh\necho "$(pwd -P)|$COMPANY|$LEFT_AROUND|$KARMA_JOB_ID"', {
    mode: 0o700,
  });
  const { output, jobId } = await run(['./my robot'], { env: { COMPANY: '42' } });
  delete process.env.LEFT_AROUND;
  expect(output).toBe(`${cwd}|42||${jobId}`);
});

test.each([
  ['its arguments in its name', ['python3 order.py'], undefined, /not found.*as a list/],
  ['no permission', ['./robot'], ['#!/bin/sh\n', 0o600], /robot is not executable/],
  ['CRLF', ['./robot'], ['#!/bin/sh\r\necho\r\n', 0o700], /Windows line endings/],
  ['CRLF after env', ['./robot'], ['#!/usr/bin/env sh\r\n', 0o700], /Windows line endings/],
  ['CRLF after an option', ['./robot'], ['#!/bin/sh -e\r\n', 0o700], /Windows line endings/],
  ['no interpreter', ['./robot'], ['#!/no/python\n', 0o700], /interpreter "\/no\/python"/],
  ['no interpreter on PATH', ['./robot'], ['#!/usr/bin/env python9\n', 0o700], /interpreter "python9"/],
  [
    'an argument that the system refuses',
    ['echo', 'x'.repeat(3_000_000)],
    undefined,
    /could not start.*E2BIG/,
  ],
])('a command with %s has not started, and says why', async (_, command, script, cause) => {
  if (script) writeFileSync(join(cwd, 'robot'), script[0], { mode: script[1] });
  expect(await run(command)).toMatchObject({
    success: false,
    started: false,
    error: expect.stringMatching(cause),
  });
});

test('nor has one without its folder, while one that exits as a shell does for a missing program has', async () => {
  expect(await run(['cat'], { cwd: join(cwd, 'gone') })).toMatchObject({
    started: false,
    error: expect.stringMatching(/working folder .*gone does not exist/),
  });
  const { started, interrupted, output } = await sh('touch ordered; no-such-program');
  expect([started, interrupted, output.exitCode]).toEqual([undefined, undefined, 127]);
});

test('a command that is ended at its timeout or by a signal is interrupted', async () => {
  expect(await run(['sleep', '300'], { timeoutSeconds: 0.05 })).toMatchObject({
    error: 'Timed out after 0.05 s, so the command was ended.',
    interrupted: true,
  });
  expect(await sh(String.raw`printf 'M\303'; kill -9 $$`)).toMatchObject({
    error: 'The command was ended by SIGKILL.',
    interrupted: true,
    output: { stdout: { base64: 'TcM=' } },
  });
});

test('input is one line however it was indented, and the standard streams open by name', async () => {
  const script = `read -r line < /dev/stdin; echo '[' > /dev/stdout; printf %s, "$line" > /dev/stdout
    echo one > /dev/stderr; echo two > /dev/stderr; cat "$KARMA_INPUT_FILE"; echo ']'`;
  expect(await sh(script, { inputJson: '{\r\n  "a": "x\\n  y",\n\t"b": 1\n}' })).toMatchObject({
    output: Array(2).fill({ a: 'x\n  y', b: 1 }),
    reported: ['one', 'two'],
  });
  expect(readdirSync(join(cwd, 'scratch'))).toEqual([]);
});

test('a command that writes its output file has its stdout logged', async () => {
  const script = String.raw`printf '\033[33mWARNING\033[0m\n'; printf '"Zo\303\253"' > "$KARMA_OUTPUT_FILE"`;
  expect(await sh(script, { outputEncoding: 'cp850' })).toMatchObject({
    output: 'Zoë',
    reported: ['WARNING\n'],
  });
  expect((await sh('mkdir "$KARMA_OUTPUT_FILE"')).invalid.problem).toMatch(/not a file/);
});

const hex = (digits) => Buffer.from(digits, 'hex');
test.each([
  ['cp850', hex('4d816c6c6572'), 'Müller'],
  ['windows-1252', hex('8035'), '€5'],
  ['shift_jis', hex('93fa967b'), '日本'],
  ['utf-16', Buffer.from('日本', 'utf16le'), '日本'],
  ['cp850', Buffer.from('\uFEFFMüller'), 'Müller'],
  [undefined, Buffer.from('\uFEFFMüller', 'utf16le').swap16(), 'Müller'],
  [undefined, Buffer.from('\uFFFD'), '\uFFFD'],
])(
  'with the outputEncoding %s, stdout and stderr are read as written (%#)',
  async (outputEncoding, bytes, text) => {
    writeFileSync(join(cwd, 'printed'), bytes);
    const script = 'cat printed; head -c 1 printed >&2; sleep 0.02; tail -c +2 printed >&2; exit 1';
    expect(await sh(script, { outputEncoding })).toMatchObject({
      output: { stdout: text, stderr: text },
      reported: [text],
    });
  },
);

test.each([
  ['a code page', undefined, hex('224d816c6c657222')],
  ['binary data', undefined, hex('000102')],
  ['UTF-16 without its mark', undefined, Buffer.from('{}', 'utf16le')],
  ['half a unit of UTF-16', undefined, hex('fffe410042')],
  ['half a pair of UTF-16', undefined, hex('fffe3dd8')],
  ['a byte that the code page lacks', 'windows-1252', hex('419d')],
  ['half a character', 'shift_jis', hex('93fa96')],
])('%s is an invalid output, with the verdict and the bytes', async (_, outputEncoding, bytes) => {
  writeFileSync(join(cwd, 'printed'), bytes);
  const invalid = { problem: expect.stringContaining('outputEncoding'), base64: bytes.toString('base64') };
  expect(await run(['cat', 'printed'], { outputEncoding })).toMatchObject({
    success: true,
    invalid,
    output: undefined,
  });
  expect(await sh('cat printed; exit 3', { outputEncoding })).toMatchObject({
    success: false,
    error: 'The command exited with code 3.',
    invalid,
  });
});

test('the whole tree is ended: the stubborn, the orphaned, and those that left the group or the environment', async () => {
  const controller = new AbortController();
  const script = `trap '' TERM
    sleep 300 & echo $! >> pids
    (env -i sleep 300 & echo $! >> pids)
    node -e 'const c = child_process.spawn("sleep", ["300"], { detached: true, stdio: "ignore" }); c.unref(); console.log("" + c.pid)' >> pids
    echo $$ >> pids; touch ready; wait`;
  const result = sh(script, { controller });
  while (!existsSync(join(cwd, 'ready'))) await sleep(10);
  const pids = readFileSync(join(cwd, 'pids'), 'utf8').trim().split('\n').map(Number);
  expect(await living(pids)).toHaveLength(4);

  controller.abort(new Error('Timed out'));
  expect(await result).toMatchObject({ success: false });
  expect(await living(pids)).toEqual([]);
});

test('an application that a command leaves open is not ended, and neither holds up the result nor enters it', async () => {
  const application =
    'while kill -0 $$ 2>&-; do sleep 0.05; done; sleep 0.05; echo Ready; touch printed; exec sleep 300';
  const { output: pid } = await sh(`(${application}) & echo $!`);
  while (!existsSync(join(cwd, 'printed'))) await sleep(10);
  expect(await living([pid])).toHaveLength(1);
  process.kill(pid);
});

test('what a filter passes on after the command has exited is output', async () => {
  expect((await run(['bash', '-c', 'exec > >(sleep 0.05; tee log); echo PO-7'])).output).toBe('PO-7');
});

test.each([
  ['is slow', 'echo PO; exec > >(sleep 0.3; tee log); echo 7', 'PO\n7'],
  ['is the last of a chain', 'echo PO; exec > >( (sleep 0.2; cat) | tee log) 2>&1; echo 7', 'PO\n7'],
  ['adds to a line of JSON', 'echo {}; exec > >(sleep 2; tee log); echo {}', '{}\n{}'],
  ['an open application keeps from ending', 'exec > >(tee log); sleep 2 & echo PO-7', 'PO-7'],
])('so is what passes a filter that %s', async (_, script, output) => {
  expect(await run(['bash', '-c', script])).toMatchObject({ success: true, output });
});

test('an output that a filter may still hold back is invalid', async () => {
  const script = 'echo PO; exec > >(sleep 3; cat); echo 7';
  expect(await run(['bash', '-c', script], { timeoutSeconds: 0.5 })).toMatchObject({
    success: true,
    output: undefined,
    invalid: { problem: expect.stringContaining('may not be whole'), beginning: 'PO\n' },
  });
});

test('an application that ends soon after a silent command is no filter', async () => {
  expect(await sh('(sleep 0.7; echo Ready) &')).toMatchObject({ success: true, output: undefined });
});

test('a revision covers the command, its folder and its variables, and is the same in every release', () => {
  const command = {
    name: 'a',
    command: ['pay', '--test'],
    cwd: '/robots',
    env: { A: '1', PASSWORD: 'secret' },
  };
  const revision = (change) => commandCapability({ ...command, ...change }).revision;
  const changes = [
    { command: ['pay'] },
    { cwd: '/other' },
    { env: { A: '1', PASSWORD: 'x' } },
    { revision: '2' },
  ];

  expect(revision({})).toBe('722f0d20dd500e7853c7840c');
  expect(revision({ env: { PASSWORD: 'secret', A: '1' }, timeoutSeconds: 5 })).toBe(revision({}));
  expect(new Set([{}, ...changes].map(revision)).size).toBe(5);
});
