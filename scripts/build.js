// Bundles the karma-rpa command and the services into dist/. Each role is a chunk of its own, so a
// process loads only what it runs.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** The licence of every package that the bundle holds code of. Most ask that it travels with each copy. */
function notices(inputs) {
  const folders = inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const entries = [...new Set(folders)].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const read = (pattern) =>
      readdirSync(folder)
        .filter((file) => pattern.test(file))
        .map((file) => readFileSync(join(folder, file), 'utf8').trim())
        .join('\n\n');
    const headers = () =>
      inputs
        .filter((file) => file.startsWith(`${folder}/`))
        .flatMap((file) => /^\/\/ Copyright.*\n(?:\/\/.*\n)*/.exec(readFileSync(file, 'utf8')) ?? []);
    // Some packages have their licence only at the end of their README, or at the top of their sources.
    const text =
      read(/^(licen[cs]e|notice|copying)/i) ||
      /^#+ licen[cs]e[^]*/im.exec(read(/^readme/i))?.[0] ||
      [...new Set(headers())].join('\n');
    return [`${name} ${version} (${license ?? 'see below'})`, text].filter(Boolean).join('\n\n');
  });
  const intro = 'The files in this folder contain code of the following packages.';
  return `${[intro, ...entries.sort()].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}

export const BUNDLE_OPTIONS = {
  entryPoints: { 'karma-rpa': 'packages/cli/src/main.ts' },
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  loader: { '.lua': 'text' },
  // The root's dependencies read files of their own at run time, so they stay outside.
  external: Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies),
  banner: {
    js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
  },
  sourcemap: true,
  sourcesContent: false,
  logLevel: 'warning',
  metafile: true,
};

export function copyConsole(outdir) {
  const filter = (file) => !file.endsWith('.built');
  cpSync('packages/console/dist', join(outdir, 'console'), { recursive: true, filter });
}

export async function bundle(outdir, plugins = []) {
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = await build({ ...BUNDLE_OPTIONS, outdir, plugins });
  writeFileSync(join(outdir, 'THIRD-PARTY-NOTICES.txt'), notices(Object.keys(metafile.inputs)));
  copyConsole(outdir);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await bundle('dist');
