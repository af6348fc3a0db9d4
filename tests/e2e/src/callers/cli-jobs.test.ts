import { sharedStack } from '@karma-rpa/testkit';
import { erp, ORDER, ORDERING } from './erp.ts';
import { TerminalUser } from './terminal-user.ts';

const STEERING = '\u001b]0;title\u0007\u001b[2J\u009b31m\r\u202e';

const shared = sharedStack();

describe('jobs', () => {
  let machine, user;
  beforeEach(async () => {
    machine = await erp(shared.workspace, {
      capabilities: [{ name: `odd${STEERING}`, description: STEERING }],
    });
    user = new TerminalUser(shared);
  });
  const run = (capability, args = [], options) =>
    user.karma(['jobs', 'run', machine.clientId, capability, ...args], options);

  test('exit codes tell "did not run" from "may have run" and "not ended"', async () => {
    await machine.block();
    const blocked = await run(ORDERING.name, ['-i', JSON.stringify(ORDER), '--json']);
    expect(blocked.code).toBe(2);
    expect(JSON.parse(blocked.stdout)).toMatchObject({
      reason: 'capability_not_approved',
      mayHaveRun: false,
    });
    expect(machine.offers).toEqual([]);
    expect(await run('reject')).toMatchObject({ code: 2, stdout: expect.stringContaining('(did not run)') });

    const dispatched = await user.karma(['jobs', 'dispatch', machine.clientId, 'hold', '--json']);
    const { jobId } = JSON.parse(dispatched.stdout);
    expect([dispatched.code, (await user.karma(['jobs', 'status', jobId])).code]).toEqual([0, 4]);

    await machine.finish(jobId, { success: false, error: 'Out of paper' });
    const failed = await user.karma(['jobs', 'status', jobId]);
    expect(failed).toMatchObject({ code: 3, stdout: expect.stringMatching(/may have run[^]*Out of paper/) });
  });

  test('an input keeps its digits and letters, however it was saved', async () => {
    const text = '{"sku":"Müller 🔩","qty":9007199254740993123}';
    user.write('bom.json', `\uFEFF\r\n${text}\r\n`);
    const utf16 = Buffer.from(`\uFEFF${text}\r\n`, 'utf16le');

    expect((await run(ORDERING.name, ['-f', 'bom.json'])).code).toBe(0);
    expect((await run(ORDERING.name, ['-f', '-'], { input: utf16 })).code).toBe(0);
    expect(machine.packets.filter((packet) => packet.includes(text))).toHaveLength(2);
  });

  test('an input that cannot be read starts nothing, and says why', async () => {
    const cases = [
      [Buffer.from('{"sku":"Müller"}', 'latin1'), 'Save it as UTF-8'],
      ['\r\n', 'is empty'],
      ['{},"capability":"other"', 'not valid JSON'],
      [`"${'x'.repeat(3_000_000)}"`, 'over the limit'],
    ];
    for (const [input, words] of cases) {
      expect(await run('hold', ['-f', '-'], { input })).toEqual({
        code: 1,
        stdout: '',
        stderr: expect.stringContaining(words),
      });
    }
    expect(machine.offers).toEqual([]);
  });

  test("a machine's text cannot steer the terminal, and --json still holds it exactly", async () => {
    const running = run('hold', ['--json']);
    const { jobId } = await machine.offer();
    machine.finishWithText(jobId, `{\r\n"text":${JSON.stringify(STEERING)},"account":9007199254740993123}`);
    const asJson = await running;
    const failing = run(`odd${STEERING}`);
    await machine.finish((await machine.offer(1)).jobId, {
      success: false,
      error: `${STEERING}\nStatus  succeeded`,
    });
    const shown = await Promise.all([
      ...[failing, user.karma(['jobs', 'status', jobId])],
      ...[user.karma(['jobs', 'list']), user.karma(['clients', 'show', machine.clientId])],
    ]);

    for (const { stdout, stderr } of [asJson, ...shown]) {
      expect(stdout).toContain('\\u001b');
      expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
      expect(stderr).toBe('');
    }
    expect(shown[0].stdout).not.toMatch(/^Status +succeeded/m);
    expect(JSON.parse(asJson.stdout).output.text).toBe(STEERING);
    expect(asJson.stdout).toContain('"account":9007199254740993123');
  });

  test('an interrupted run prints the key that finds its job', async () => {
    const running = run('hold');
    const { jobId } = await machine.offer();
    running.child.kill('SIGINT');
    const { code, stderr } = await running;
    await machine.finish(jobId);
    const again = await run('hold', /--idempotency-key \S+/.exec(stderr)[0].split(' '));

    expect([code, again.code]).toEqual([3, 0]);
    expect(again.stdout).toContain(jobId);
    expect(machine.offers).toHaveLength(1);
  });
});
