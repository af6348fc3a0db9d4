import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { asOperator, isPortFree, LocalStack, PORT_RANGE, readOperatorConfig } from '@karma-rpa/cli/stack';
import type { StackOptions } from '@karma-rpa/cli/stack';
import pg from 'pg';
import { TestWorkspace } from './workspace.ts';

/** The built karma-rpa program. The variable lets the tests run against a build with a planted fault. */
export const ENTRY = process.env.KARMA_TEST_ENTRY ?? resolve('bin/karma-rpa.js');

export interface PortRange {
  /** The first of 100 ports. A stack leaves those from +88 to +96 for the test's own use. */
  port: number;
  close(): void;
}

/** Claims a range against other test processes by holding one port of it. All lie below the ephemeral ports. */
export async function reservePorts(): Promise<PortRange> {
  for (;;) {
    const port = 11_000 + PORT_RANGE * Math.floor(Math.random() * 200);
    const claim = createServer()
      .listen(port + 97, '127.0.0.1')
      .unref();
    if (!(await once(claim, 'listening').catch(() => false))) continue;
    const others = Array.from({ length: PORT_RANGE }, (_, offset) => port + offset).filter(
      (each) => each !== port + 97,
    );
    if ((await Promise.all(others.map(isPortFree))).every(Boolean))
      return { port, close: () => void claim.close() };
    claim.close();
  }
}

/** This process's environment without anything that would configure a service. */
export function cleanEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('KARMA_')));
}

export type TestStackOptions = Partial<Omit<StackOptions, 'dir' | 'port'>>;

/** The local stack in a temporary folder: real processes, a real Postgres and a real Redis. */
export class TestStack extends LocalStack {
  private readonly owned: { close(): unknown }[] = [];

  /** One gateway, dispatch and registry unless told otherwise. `env` adds settings, such as shorter durations. */
  static async start(options: TestStackOptions = {}): Promise<TestStack> {
    const ports = await reservePorts();
    const stack = new TestStack({
      ...{ gateways: 1, dispatchers: 1, registries: 1, notifiers: 0, entry: ENTRY, ...options },
      dir: mkdtempSync(join(tmpdir(), 'karma-test-')),
      port: ports.port,
      env: { ...cleanEnvironment(), ...options.env },
    });
    stack.own(ports);
    await stack.start().catch(async (error: unknown) => {
      await stack.dispose();
      throw error;
    });
    return stack;
  }

  get url(): string {
    return this.gateways[0]!.url;
  }

  /** Closes the thing when the stack is disposed of. */
  own<Thing extends { close(): unknown }>(thing: Thing): Thing {
    this.owned.push(thing);
    return thing;
  }

  /** A fresh workspace, which keeps one test's clients and jobs from another's. */
  async workspace({ approveByDefault = true } = {}): Promise<TestWorkspace> {
    const { workspace, adminKey } = await asOperator(
      ({ registry }) => registry.createWorkspace({ name: 'Test', approveByDefault }, { timeoutMs: 30_000 }),
      readOperatorConfig(this.env),
    );
    return new TestWorkspace(this, workspace!.id, adminKey);
  }

  /** For what no API shows or allows, such as making a job an hour older. */
  async sql<Row>(text: string, parameters?: unknown[]): Promise<Row[]> {
    const client = new pg.Client(this.databaseUrl).on('error', () => undefined);
    await client.connect();
    try {
      return (await client.query(text, parameters)).rows as Row[];
    } finally {
      await client.end();
    }
  }

  /** Everything that its processes have logged. */
  logs(): string {
    const folder = join(this.options.dir, 'logs');
    return readdirSync(folder)
      .map((file) => readFileSync(join(folder, file), 'utf8'))
      .join('');
  }

  async dispose(): Promise<void> {
    const [ports, ...rest] = this.owned;
    await Promise.all(rest.map((thing) => thing.close()));
    await this.stop();
    ports?.close();
    if (process.env.KARMA_TEST_KEEP) console.error(`Kept ${this.options.dir}`);
    else rmSync(this.options.dir, { recursive: true, force: true });
  }
}
