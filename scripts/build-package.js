// Builds what `npm pack` takes from a package that users install: its bundle, its type declarations and the licence.
// The workspace's private packages are folded in, so only its `dependencies` are installed with it.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, posix, sep } from 'node:path';
import { build } from 'esbuild';

async function bundlePackage(home, entryPoints, outdir) {
  const { type, dependencies } = JSON.parse(readFileSync(join(home, 'package.json'), 'utf8'));
  const { metafile } = await build({
    absWorkingDir: home,
    entryPoints,
    outdir,
    bundle: true,
    ...(type === 'module' ? { format: 'esm', splitting: true } : { format: 'cjs' }),
    platform: 'node',
    target: 'node20.19',
    external: Object.keys(dependencies),
    logLevel: 'warning',
    metafile: true,
  });
  // A library that slips in through a private package would ship without its licence, and may not load.
  const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const stray = bundled.find((file) => file.includes('node_modules/'));
  if (stray) throw new Error(`The bundle holds ${stray}. Make it a dependency, or do not import it.`);
}

function declareTypes(home, types) {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', join(home, 'tsconfig.types.json')], { stdio: ['ignore', 2, 2] });
  for (const file of readdirSync(types, { recursive: true }).filter((name) => name.endsWith('.d.ts'))) {
    const protocol = posix.relative(dirname(file).replaceAll(sep, '/'), 'protocol/src');
    const text = readFileSync(join(types, file), 'utf8');
    writeFileSync(
      join(types, file),
      text
        .replace(/@karma-rpa\/protocol(\/[\w-]+)?/g, (_, part = '/index') => `${protocol}${part}.js`)
        .replaceAll(".ts';", ".js';"),
    );
  }
}

export async function buildPackage(home, entryPoints) {
  const dist = join(home, 'dist');
  rmSync(dist, { recursive: true, force: true });
  await bundlePackage(home, entryPoints, dist);
  declareTypes(home, join(dist, 'types'));
  copyFileSync(join(home, '../../LICENSE'), join(dist, 'LICENSE'));
}
