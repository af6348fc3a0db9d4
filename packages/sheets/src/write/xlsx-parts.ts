// The parts of a workbook beside its sheets.
const OOXML = 'http://schemas.openxmlformats.org';
const RELATIONSHIPS = `${OOXML}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const NAMESPACE = `${OOXML}/spreadsheetml/2006/main`;
export const sheetPath = (number: number): string => `xl/worksheets/sheet${number}.xml`;

/** Places in `cellXfs`. Text has the text format, so that it stays text when someone corrects it. */
export const STYLE = { number: 0, heading: 1, text: 2, date: 3, time: 4, whole: 5 } as const;

const style = (format: number, font = 0): string =>
  `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;
const font = (weight: string): string => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;

function relationships(targets: [type: string, target: string][]): string {
  const each = targets.map(
    ([type, target], at) =>
      `<Relationship Id="rId${at + 1}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${OOXML}/package/2006/relationships">${each.join('')}</Relationships>`;
}

const eachOf = <T>(sheets: number, make: (number: number) => T): T[] =>
  Array.from({ length: sheets }, (_, at) => make(at + 1));

export const partsBeside = (sheets: number): Record<string, string> => ({
  '[Content_Types].xml':
    `<Types xmlns="${OOXML}/package/2006/content-types">` +
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
    '<Default Extension="xml" ContentType="application/xml"/>' +
    `<Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>` +
    `<Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/>` +
    eachOf(sheets, (n) => `<Override PartName="/${sheetPath(n)}" ContentType="${TYPE}.worksheet+xml"/>`).join(
      '',
    ) +
    '</Types>',
  '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
  'xl/workbook.xml':
    `<workbook xmlns="${NAMESPACE}" xmlns:r="${RELATIONSHIPS}"><bookViews><workbookView/></bookViews>` +
    '<sheets>' +
    eachOf(sheets, (n) => `<sheet name="Export${n > 1 ? ` ${n}` : ''}" sheetId="${n}" r:id="rId${n}"/>`).join(
      '',
    ) +
    '</sheets></workbook>',
  'xl/_rels/workbook.xml.rels': relationships([
    ...eachOf<[string, string]>(sheets, (n) => ['worksheet', sheetPath(n).slice('xl/'.length)]),
    ['styles', 'styles.xml'],
  ]),
  'xl/styles.xml':
    `<styleSheet xmlns="${NAMESPACE}"><numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/>` +
    '<numFmt numFmtId="165" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss"/></numFmts>' +
    `<fonts count="2">${font('')}${font('<b/>')}</fonts>` +
    '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>' +
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>' +
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>' +
    `<cellXfs count="6">${[style(0), style(49, 1), style(49), style(164), style(165), style(1)].join('')}</cellXfs>` +
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
});
