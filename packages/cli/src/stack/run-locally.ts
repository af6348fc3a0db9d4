import { API_PATH } from '@karma-rpa/protocol';
import { installStores } from './binaries.ts';
import { DEMO_JOB, runDemo } from './demo.ts';
import { LocalStack, type StackOptions } from './stack.ts';

async function describeDemo(stack: LocalStack): Promise<string> {
  const title = `Demo job: ${DEMO_JOB.capability} ${JSON.stringify(DEMO_JOB.input)}, sent over gRPC`;
  try {
    const job = await runDemo(stack);
    return `${title}\n  ${job.success ? `succeeded: ${job.outputJson}` : `${job.reason}: ${job.error}`}\n`;
  } catch (error) {
    return `${title}\n  could not run: ${(error as Error).message}\n`;
  }
}

function describeStack(stack: LocalStack, demo: boolean, signInUrl: string): string {
  const { gateways, dispatchers, state, options } = stack;
  const [path, body] = demo
    ? ['/jobs', { clientId: state.demoClientId, ...DEMO_JOB, maxWaitSeconds: 30 }]
    : ['/clients', { workspaceId: state.workspaceId, name: 'My first machine' }];
  return [
    'Karma RPA is running. Ctrl-C stops it.',
    `  Sign in    ${signInUrl}`,
    `  URL        ${gateways[0]!.url}`,
    `  gRPC       ${dispatchers[0]!.grpc}`,
    `  Workspace  ${state.workspaceId}`,
    `  API key    ${state.apiKey}`,
    `  Data, logs ${options.dir}`,
    '',
    demo ? 'Run a job yourself:' : 'Register a machine:',
    `  curl ${gateways[0]!.url}${API_PATH}${path} -H 'Authorization: Bearer ${state.apiKey}' ` +
      `-H 'Content-Type: application/json' -d '${JSON.stringify(body)}'`,
  ].join('\n');
}

export interface StartOptions extends Omit<StackOptions, 'say'> {
  demo: boolean;
  /** Where the console is, if not on the first gateway. */
  consoleUrl?: string;
}

/** `karma-rpa start`: runs the stack until a signal stops it. Resolves once it is up, unless that came first. */
export async function runLocally(options: StartOptions): Promise<LocalStack | undefined> {
  const { databaseUrl, redisUrl, dir, demo, consoleUrl } = options;
  await installStores(
    [...(databaseUrl ? [] : ['postgres' as const]), ...(redisUrl ? [] : ['redis' as const])],
    dir,
  );
  const stack = new LocalStack({ ...options, say: console.error });

  let interrupted = false;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      interrupted = true;
      void stack.stop().then(() => process.exit(0));
    });
  }

  console.error('Starting…');
  try {
    await stack.start();
  } catch (error) {
    await stack.stop();
    if (interrupted) return undefined;
    throw error;
  }
  if (demo) console.log(`\n${await describeDemo(stack)}`);
  const { url } = stack.gateways[0]!;
  console.log(describeStack(stack, demo, stack.signInUrl.replace(url, consoleUrl ?? url)));
  stack.publish();
  return stack;
}
