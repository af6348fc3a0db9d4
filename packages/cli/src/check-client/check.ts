import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { SetupError } from '@karma-rpa/runtime/fault';
import { Findings, POINTS, type Verdict } from './points.ts';
import { DEFAULT_WAITS_MS, Scenario } from './scenario.ts';
import { FakeServer } from './fake-server.ts';

export interface CheckOptions {
  host: string;
  port: number;
  capability: string;
  input: string;
  json?: boolean;
}

function print(verdicts: Verdict[]): void {
  const labels = { pass: 'ok  ', fail: 'FAIL', 'not checked': '-   ' };
  for (const { point, outcome, detail } of verdicts) {
    console.log(`${labels[outcome]}  ${point.padEnd(18)}  ${POINTS[point]}`);
    if (detail) console.log(`${' '.repeat(26)}${detail.replace(/\p{Cc}/gu, ' ')}`);
  }
  const failed = verdicts.filter(({ outcome }) => outcome === 'fail').length;
  console.log(
    failed === 0 ? '\nThe client follows the protocol.' : `\n${failed} of ${verdicts.length} points failed.`,
  );
}

const HAS_GROUPS = process.platform !== 'win32';
const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** With its whole group: behind `npm start` or a shell, the client is a grandchild, and would retry for ever. */
function end({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(HAS_GROUPS ? -pid : pid, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}

/** Resolves with whether the client passed. Without a command, the user starts the client. */
export async function checkClient([program, ...args]: string[], options: CheckOptions): Promise<boolean> {
  const findings = new Findings();
  const server = new FakeServer(findings);
  await server.listen(options.host, options.port).catch((cause: unknown) => {
    throw new SetupError(`Could not listen on ${options.host}:${options.port}.`, { cause });
  });
  const env = {
    KARMA_URL: server.url,
    KARMA_CLIENT_ID: server.clientId,
    KARMA_REGISTRATION_TOKEN: server.registrationToken,
    KARMA_CREDENTIAL: server.credential,
  };

  const gone = new AbortController();
  // The client's own output goes to stderr, which leaves stdout to the report.
  const child = program
    ? spawn(program, args, { env: { ...process.env, ...env }, stdio: ['ignore', 2, 2], detached: HAS_GROUPS })
    : undefined;
  const onInterrupt = (signal: NodeJS.Signals): void => {
    if (child) end(child);
    process.kill(process.pid, signal);
  };
  for (const signal of INTERRUPTS) process.once(signal, onInterrupt);
  try {
    if (child) {
      await once(
        child.on('exit', () => gone.abort()),
        'spawn',
      ).catch((cause: unknown) => {
        throw new SetupError(`Could not start ${program}.`, { cause });
      });
    } else {
      const settings = Object.entries(env).map(([name, value]) => `  ${name}=${value}\n`);
      console.error(
        `Start your client with these. It may exchange the token, or use the credential.\n\n${settings.join('')}`,
      );
    }
    await new Scenario(server, findings, {
      capability: options.capability,
      inputJson: options.input,
      waitsMs: { ...DEFAULT_WAITS_MS, ...(child && { connect: 60_000 }) },
      gone: gone.signal,
      onStep: (doing) => console.error(`${doing}…`),
    }).run();
  } finally {
    for (const signal of INTERRUPTS) process.off(signal, onInterrupt);
    if (child) end(child);
    await server.close();
  }

  const verdicts = findings.all();
  if (options.json) console.log(JSON.stringify(verdicts));
  else print(verdicts);
  return verdicts.every(({ outcome }) => outcome !== 'fail');
}
