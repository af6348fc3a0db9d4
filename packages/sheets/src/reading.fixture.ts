import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openSheet } from './open-sheet.ts';
import type { Opened, ReadOptions, Row } from './types.ts';

export const INVOICE = {
  type: 'object',
  required: ['invoiceNo'],
  properties: {
    invoiceNo: { type: 'string' },
    supplier: { type: 'string' },
    account: { type: 'integer' },
    amount: { type: 'number' },
    due: { type: 'string', format: 'date' },
    paid: { type: 'boolean' },
    sentAt: { type: 'string', format: 'date-time' },
    opens: { type: 'string', format: 'time' },
  },
};

/** `results` has each row's input, or its number and problems. */
export async function read(
  content: string | Buffer,
  options: ReadOptions = {},
  schema: object = INVOICE,
): Promise<Opened & { rows: Row[]; results: string[] }> {
  const folder = await mkdtemp(join(tmpdir(), 'karma-sheet-'));
  try {
    await writeFile(join(folder, 'upload'), content);
    const opened = await openSheet(join(folder, 'upload'), JSON.stringify(schema), options);
    const rows: Row[] = [];
    for await (const row of opened.sheet?.rows() ?? []) rows.push(row);
    const results = rows.map((row) =>
      row.problems[0] ? `${row.number}: ${row.problems.join(' ')}` : row.input,
    );
    return { ...opened, rows, results };
  } finally {
    await rm(folder, { recursive: true });
  }
}
