// Imports run one way. A package's `importOrder` lists what its `src/` holds in rows, top to bottom, and a folder may
// import only from the rows below its own. So folders of one row never meet, and no cycle can form.
import { readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

export default {
  meta: { type: 'problem' },
  create(context) {
    const [src] = /^.*[\\/](?:services|packages)[\\/][^\\/]+[\\/]src/.exec(context.filename);
    const { importOrder } = JSON.parse(readFileSync(join(src, '../package.json'), 'utf8'));
    if (!importOrder) return {};
    const partOf = (file) => relative(src, file).split(sep)[0];
    const rowOf = (part) => importOrder.findIndex((row) => row.split(' ').includes(part));
    const from = partOf(context.filename);
    if (rowOf(from) === -1) {
      const message = `Give ${from} its place in the "importOrder" of its package.json.`;
      return { Program: (node) => context.report({ node, message }) };
    }
    return {
      ':matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration)[source.value=/^\\./]':
        ({ source }) => {
          const to = partOf(resolve(dirname(context.filename), source.value));
          if (to === from || source.value.endsWith('/package.json') || rowOf(to) > rowOf(from)) return;
          const message = `${from} may not import ${to}, which is not below it in package.json's "importOrder".`;
          context.report({ node: source, message });
        },
    };
  },
};
