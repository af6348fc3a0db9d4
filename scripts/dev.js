// `npm run dev`: the local stack on a bundle that follows the sources, with the services' logs in the terminal.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { context } from 'esbuild';
import { serveConsole } from '../packages/console/dev.js';
import { BUNDLE_OPTIONS, copyConsole } from './build.js';

const ROLES = readdirSync('services');
const CONSOLE_PORT_OFFSET = 88;
// Not dist/, which `npm test` may rebuild meanwhile.
const outdir = resolve(`node_modules/.cache/dev/${process.pid}`);
process.on('exit', () => rmSync(outdir, { recursive: true, force: true }));
copyConsole(outdir);

const protoFiles = () =>
  readdirSync('proto', { recursive: true }).flatMap((name) =>
    name.endsWith('.proto') ? resolve('proto', name) : [],
  );
const readProtos = () =>
  protoFiles()
    .map((file) => readFileSync(file, 'utf8'))
    .join('');
let generatedFrom = readProtos();

function generateIfChanged() {
  const protos = readProtos();
  if (protos === generatedFrom) return undefined;
  const { status, stderr } = spawnSync(process.execPath, ['scripts/generate.js'], { encoding: 'utf8' });
  generatedFrom = status === 0 ? protos : undefined;
  // What follows buf's own words is the stack of the script that ran it.
  return status === 0 ? undefined : { errors: [{ text: stderr.split('\nnode:')[0] }] };
}

/** By role, the chunk that holds it. A chunk's name has a hash of its own code and of all that it imports. */
let built;
let onBuilt;

function writeBundle({ errors, outputFiles, metafile }) {
  if (errors.length > 0) return console.error('The build failed. The services keep running as they were.');
  // Old chunks stay, since a running service may yet load one, or its source map.
  for (const { path, contents } of outputFiles) {
    if (!/-[A-Z\d]{8}\./.test(basename(path)) || !existsSync(path)) writeFileSync(path, contents);
  }
  const outputs = Object.entries(metafile.outputs);
  const chunkOf = (role) =>
    outputs.find(([, { entryPoint }]) => entryPoint === `services/${role}/src/main.ts`)[0];
  built = Object.fromEntries(ROLES.map((role) => [role, chunkOf(role)]));
  return onBuilt();
}

async function restartChanged(stack, running) {
  const roles = ROLES.filter((role) => built[role] !== running[role]);
  if (roles.length === 0) return;
  Object.assign(running, built);
  const restart = async (replica) => {
    await replica.stop();
    await replica.start().then(
      () => console.error(`Restarted ${replica.program.name}.`),
      () =>
        replica
          .stop()
          .then(() => console.error(`${replica.program.name} did not start, and waits for a change.`)),
    );
  };
  await Promise.all(roles.flatMap((role) => stack.replicasOf(role)).map(restart));
  stack.publish();
}

function describeLogLine(line) {
  try {
    const { level, msg, ...fields } = JSON.parse(line);
    for (const name of ['time', 'service', 'pid']) delete fields[name];
    const details = JSON.stringify(fields).replaceAll('\\n', '\n');
    return level ? `${level} ${msg} ${details === '{}' ? '' : details}` : line;
  } catch {
    // A crash, or somebody's console.log.
    return line;
  }
}

function showLog({ program: { name, logFile } }) {
  const tail = spawn('tail', ['-n', '0', '-F', logFile], { stdio: ['ignore', 'pipe', 'ignore'] });
  process.on('exit', () => tail.kill());
  createInterface(tail.stdout).on('line', (line) =>
    console.log(`${name.padEnd(10)} | ${describeLogLine(line)}`),
  );
}

const watcher = await context({
  ...BUNDLE_OPTIONS,
  entryPoints: {
    ...BUNDLE_OPTIONS.entryPoints,
    program: 'packages/cli/src/program.ts',
    'run-locally': 'packages/cli/src/stack/run-locally.ts',
  },
  outdir,
  write: false,
  plugins: [
    {
      name: 'dev',
      setup(build) {
        build.onStart(generateIfChanged);
        build.onLoad({ filter: /cli\/src\/main\.ts$/ }, () => ({ watchFiles: protoFiles() }));
        build.onEnd(writeBundle);
      },
    },
  ],
});
await new Promise((resolve) => {
  onBuilt = resolve;
  void watcher.watch();
});

const { createProgram } = await import(join(outdir, 'program.js'));
const { runLocally } = await import(join(outdir, 'run-locally.js'));
const start = createProgram().commands.find((command) => command.name() === 'start');
// The flags of `karma-rpa start`, without its action.
const flags = start
  .action(() => undefined)
  .parse()
  .opts();
const consoleUrl = `http://127.0.0.1:${flags.port + CONSOLE_PORT_OFFSET}`;
const running = { ...built };
const entry = join(outdir, 'karma-rpa.js');
const stack = await runLocally({
  ...flags,
  dir: resolve(flags.dir),
  entry,
  env: process.env,
  consoleUrl,
}).catch((error) => start.error(error.message));
if (stack) {
  ROLES.flatMap((role) => stack.replicasOf(role)).forEach(showLog);
  await serveConsole(consoleUrl, stack.gateways[0].url);
  let restarts = restartChanged(stack, running);
  onBuilt = () => void (restarts = restarts.then(() => restartChanged(stack, running)));
  console.error(`\nWatching the sources. The console at ${consoleUrl} follows them.`);
}
