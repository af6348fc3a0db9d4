import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { asOperator, LocalStack, readOperatorConfig } from '@karma-rpa/cli/stack';
import type { Replica, Role, StackOptions } from '@karma-rpa/cli/stack';
import { createFolder, removeFolder } from './folders.ts';
import { reservePorts, type PortRange } from './ports.ts';
import { runSql } from './sql.ts';
import { TestWorkspace } from './workspace.ts';

/** The built karma-rpa program. The variable lets the tests run against a build with a planted fault. */
export const ENTRY = process.env.KARMA_TEST_ENTRY ?? resolve('bin/karma-rpa.js');

/** This process's environment without anything that would configure a service. */
export function cleanEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('KARMA_')));
}

export type TestStackOptions = Partial<Omit<StackOptions, 'dir' | 'port'>>;

/** The local stack in a temporary folder: real processes, a real Postgres and a real Redis. */
export class TestStack extends LocalStack {
  private readonly owned: { close(): unknown }[] = [];
  private ports?: PortRange;

  /** One gateway, dispatch and registry unless told otherwise. `env` adds settings, such as shorter durations. */
  static async start(options: TestStackOptions = {}): Promise<TestStack> {
    const ports = await reservePorts();
    const stack = new TestStack({
      ...{ gateways: 1, dispatchers: 1, registries: 1, notifiers: 0, entry: ENTRY, ...options },
      dir: createFolder(),
      port: ports.port,
      env: { ...cleanEnvironment(), ...options.env },
    });
    stack.ports = ports;
    await stack.start().catch(async (error: unknown) => {
      await stack.dispose();
      throw error;
    });
    return stack;
  }

  get url(): string {
    return this.gateways[0]!.url;
  }

  get services(): Replica[] {
    return [...this.gateways, ...this.dispatchers, ...this.registries, ...this.notifiers];
  }

  /** Closes the thing when the stack is given back or disposed of. */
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
  sql<Row>(text: string, parameters?: unknown[]): Promise<Row[]> {
    return runSql(this.databaseUrl, text, parameters);
  }

  /** Everything that its processes have logged. */
  logs(): string {
    const folder = join(this.options.dir, 'logs');
    return readdirSync(folder)
      .map((file) => readFileSync(join(folder, file), 'utf8'))
      .join('');
  }

  async closeOwned(): Promise<void> {
    await Promise.all(this.owned.splice(0).map((thing) => thing.close()));
  }

  async dispose(): Promise<void> {
    await this.closeOwned();
    await this.stop();
    this.ports?.close();
    removeFolder(this.options.dir);
  }
}

/** Starts one more replica, with settings of its own. */
export async function startReplica(stack: TestStack, role: Role, env?: NodeJS.ProcessEnv): Promise<Replica> {
  const replica = stack.addReplica(role);
  Object.assign(replica.program.options.env!, env);
  await replica.start();
  return replica;
}
