// `npm run dev`: the local stack on a bundle that follows the sources, with the services' logs in the terminal.
import { spawn, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { context } from 'esbuild';
import { serveConsole } from '../packages/console/dev.js';
import { BATCH_WORKER, BUNDLE_OPTIONS, copyConsole } from './build.js';

const ROLES = readdirSync('services');
const CONSOLE_PORT_OFFSET = 88;
// Not dist/, which `npm test` may rebuild meanwhile.
const outdir = resolve(`node_modules/.cache/dev/${process.pid}`);
process.on('exit', () => rmSync(outdir, { recursive: true, force: true }));
copyConsole(outdir);

/** Leaves out what every line has, and lets a stack trace have its own lines. */
function showLog({ program: { name, logFile } }) {
  const tail = spawn('tail', ['-n', '0', '-F', logFile], { stdio: ['ignore', 'pipe', 'ignore'] });
  process.on('exit', () => tail.kill());
  createInterface(tail.stdout).on('line', (line) => {
    const short = line.replace(/^\{"level":"(\w+)".*?"pid":\d+,(.*?),?"msg":"(.*)"\}$/, '$1 $3 $2');
    console.log(`${name.padEnd(10)} | ${short.replaceAll('\\n', '\n')}`);
  });
}

async function startStack() {
  const { createProgram } = await import(join(outdir, 'program.js'));
  const { runLocally } = await import(join(outdir, 'run-locally.js'));
  // The flags of `karma-rpa start`, without its action.
  const start = createProgram().commands.find((command) => command.name() === 'start');
  const { dir, ...flags } = start
    .action(() => undefined)
    .parse()
    .opts();
  const consoleUrl = `http://127.0.0.1:${flags.port + CONSOLE_PORT_OFFSET}`;
  const entry = join(outdir, 'main.js');
  const env = { KARMA_DOWNLOADS_BUILDER: resolve('scripts/client/main.js'), ...process.env };
  const stack = await runLocally({ ...flags, dir: resolve(dir), entry, env, consoleUrl });
  if (!stack) process.exit(0);
  ROLES.flatMap((role) => stack.replicasOf(role)).forEach(showLog);
  await serveConsole(consoleUrl, stack.gateways[0].url);
  console.error(`\nWatching the sources. The console at ${consoleUrl} follows them.`);
  return stack;
}

async function restart(replica) {
  await replica.stop();
  try {
    await replica.start();
    console.error(`Restarted ${replica.program.name}.`);
  } catch {
    await replica.stop();
    console.error(`${replica.program.name} did not start, and waits for a change.`);
  }
}

let stack;
let earlier = {};

/** esbuild starts no build until this is done with the one before. */
async function applyBuild({ errors, outputFiles, metafile }) {
  if (errors.length > 0) return console.error('The build failed. The services keep running as they were.');
  // esbuild itself would delete the old chunks, which a running service may yet load, as it may their maps.
  for (const { path, contents } of outputFiles) writeFileSync(path, contents);
  // A chunk's name has a hash of its own code and of all that it imports.
  const fresh = Object.entries(metafile.outputs).filter(([name]) => !(name in earlier));
  const isFresh = (role) => fresh.some(([, { entryPoint }]) => entryPoint === `services/${role}/src/main.ts`);
  earlier = metafile.outputs;
  if (!stack) return void (stack = await startStack().catch(giveUp));
  await Promise.all(ROLES.filter(isFresh).flatMap((role) => stack.replicasOf(role).map(restart)));
  stack.publish();
}

function giveUp(error) {
  console.error(error.message);
  process.exit(1);
}

function setup(build) {
  const protos = readdirSync('proto', { recursive: true }).filter((name) => name.endsWith('.proto'));
  build.onLoad({ filter: /cli\/src\/main\.ts$/ }, () => ({
    watchFiles: protos.map((name) => resolve('proto', name)),
  }));
  build.onStart(() => {
    const { status } = spawnSync(process.execPath, ['scripts/setup.js', '--no-build']);
    // The whole log, since the first of buf's complaints is the one that matters.
    return { errors: status === 0 ? [] : [{ text: readFileSync('.karma/logs/setup.log', 'utf8') }] };
  });
  build.onEnd(applyBuild);
}

const entryPoints = ['main', 'program', 'stack/run-locally'].map((name) => `packages/cli/src/${name}.ts`);
const options = {
  entryPoints: [...entryPoints, BATCH_WORKER],
  entryNames: '[name]',
  outdir,
  write: false,
  plugins: [{ name: 'dev', setup }],
};
await (await context({ ...BUNDLE_OPTIONS, ...options })).watch();
