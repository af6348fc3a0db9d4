import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { buildPackage } from '../../scripts/build-package.js';

const at = (path) => fileURLToPath(new URL(path, import.meta.url));
const bundle = (path, format) =>
  buildSync({ entryPoints: [at(path)], bundle: true, format, write: false }).outputFiles[0].text;

function formRow({ name, label, input, hint }) {
  const attributes = Object.entries(input).map(([attribute, value]) => `${attribute}="${value}"`);
  if (input.type === 'number') attributes.push('style="width: 90px"');
  return `<div class="form-row"><label for="node-input-${name}">${label}</label>
    <input id="node-input-${name}" ${attributes.join(' ')} /> ${hint}</div>`;
}

await buildPackage(at('.'), { 'karma-rpa': 'src/index.ts' });

// Node-RED takes a node's editor from one HTML file beside its code.
const { JOB_FIELDS } = await import(
  `data:text/javascript,${encodeURIComponent(bundle('src/job-fields.ts', 'esm'))}`
);
const forms = readFileSync(at('editor/forms.html'), 'utf8').split('<!-- JOB_FIELDS -->');
const script = `<script>\n${bundle('editor/editor.js', 'iife')}</script>\n`;
writeFileSync(at('dist/karma-rpa.html'), script + forms.join(JOB_FIELDS.map(formRow).join('\n')));
