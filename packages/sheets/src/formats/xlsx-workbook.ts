import { posix } from 'node:path';
import { unescapeXlsx } from '../escapes.ts';
import { Refused } from '../refusal.ts';
import { numberStyle, type NumberStyle } from './xlsx-numbers.ts';
import type { ZippedXml } from './zipped-xml.ts';

export interface Workbook {
  sheets: { name: string; part: string; hidden: boolean }[];
  stringsPart: string | undefined;
  styles: NumberStyle[];
  from1904: boolean;
  /** Libraries that compute nothing set this, and store 0 as each formula's value. */
  awaitsCalculation: boolean;
}

interface Relation {
  id: string;
  type: string;
  part: string;
}

export const isTrue = (attribute: string | undefined): boolean => attribute === '1' || attribute === 'true';

async function relationsOf(zip: ZippedXml, owner: string): Promise<Relation[]> {
  const folder = posix.dirname(`/${owner}`);
  const part = posix.join(folder, '_rels', `${posix.basename(owner)}.rels`).slice(1);
  const relations: Relation[] = [];
  if (!zip.has(part)) return relations;
  await zip.readSmall(part, {
    open(name, { Id = '', Type = '', Target = '' }) {
      if (name === 'Relationship')
        relations.push({ id: Id, type: posix.basename(Type), part: posix.resolve(folder, Target).slice(1) });
    },
  });
  return relations;
}

async function stylesOf(zip: ZippedXml, part: string): Promise<NumberStyle[]> {
  const patterns = new Map<number, string | undefined>();
  const ids: number[] = [];
  let list = '';
  await zip.readSmall(part, {
    open(name, { numFmtId = '0', formatCode }) {
      if (name === 'numFmts' || name === 'cellXfs') list = name;
      else if (name === 'numFmt' && list === 'numFmts') patterns.set(Number(numFmtId), formatCode);
      else if (name === 'xf' && list === 'cellXfs') ids.push(Number(numFmtId));
    },
    close: (name) => void (name === list && (list = '')),
  });
  const styles = new Map([...new Set(ids)].map((id) => [id, numberStyle(id, patterns.get(id))]));
  return ids.map((id) => styles.get(id)!);
}

export async function readWorkbook(zip: ZippedXml): Promise<Workbook> {
  const main = (await relationsOf(zip, '')).find(({ type }) => type === 'officeDocument')?.part;
  const relations = main?.endsWith('.xml') ? await relationsOf(zip, main) : [];
  const partOf = (wanted: string): string | undefined => relations.find(({ type }) => type === wanted)?.part;
  if (!main || !partOf('worksheet'))
    throw new Refused('The file is a zip archive, but no XLSX workbook. Save it as XLSX or CSV.');

  const sheetParts = new Map(
    relations.filter(({ type }) => type === 'worksheet').map(({ id, part }) => [id, part]),
  );
  const stylesPart = partOf('styles');
  const workbook: Workbook = {
    sheets: [],
    stringsPart: partOf('sharedStrings'),
    styles: stylesPart ? await stylesOf(zip, stylesPart) : [],
    from1904: false,
    awaitsCalculation: false,
  };
  await zip.readSmall(main, {
    open(name, attributes) {
      if (name === 'workbookPr') workbook.from1904 ||= isTrue(attributes.date1904);
      if (name === 'calcPr') workbook.awaitsCalculation = isTrue(attributes.fullCalcOnLoad);
      if (name !== 'sheet') return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1] ?? '';
      const part = sheetParts.get(id);
      const hidden = (attributes.state ?? 'visible') !== 'visible';
      if (part) workbook.sheets.push({ name: unescapeXlsx(attributes.name ?? ''), part, hidden });
      sheetParts.delete(id);
    },
  });
  return workbook;
}
