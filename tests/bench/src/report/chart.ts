// One panel of bars for each comparison, as an SVG with a background of its own, so that it reads on any page.
import { figure, median } from '../statistics.ts';
import { samplesOf, type Results, type Table } from './results.ts';

const PANELS = ['unary', 'sdk', 'latency', 'reconnect', 'idle-memory', 'idle-cpu'];
const [PANEL_WIDTH, LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT, HEAD_HEIGHT, MARGIN] = [470, 190, 200, 22, 46, 20];

const escape = (text: string): string => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const text = (x: number, y: number, content: string, more = ''): string =>
  `<text x="${x}" y="${y}" ${more}>${escape(content)}</text>`;

function panel({ title, series }: Table): string[] {
  const heading = Object.keys(series[0]!.rounds[0]!.figures)[0]!;
  const highest = Math.max(...series.flatMap((each) => samplesOf(each, heading)));
  const x = (value: number): number => LABEL_WIDTH + Math.round((BAR_WIDTH * Math.max(0, value)) / highest);
  const bars = series.flatMap((each, row) => {
    const samples = samplesOf(each, heading);
    const [middle, right, y] = [median(samples), x(Math.max(...samples)), HEAD_HEIGHT + row * ROW_HEIGHT];
    const colour = each.name.startsWith('Karma') ? '#2563eb' : '#b6bfcc';
    return [
      text(LABEL_WIDTH - 8, y + 12, each.name, 'text-anchor="end"'),
      `<rect x="${LABEL_WIDTH}" y="${y}" width="${x(middle) - LABEL_WIDTH}" height="16" fill="${colour}"/>`,
      `<path d="M${x(Math.min(...samples))} ${y + 8}H${right}" stroke="#111827"/>`,
      text(right + 6, y + 12, figure(middle)),
    ];
  });
  const better = heading === 'jobs/s' ? 'more' : 'less';
  return [
    text(0, 14, title, 'font-size="14" font-weight="bold"'),
    text(0, 32, `${heading}; ${better} is better`, 'fill="#596273"'),
    ...bars,
  ];
}

export function drawChart({ tables, caveat }: Results): string {
  const drawn = PANELS.flatMap((id) => tables.filter((table) => table.id === id));
  const shapes: string[] = [];
  let top = MARGIN;
  for (let first = 0; first < drawn.length; first += 2) {
    const pair = drawn.slice(first, first + 2);
    pair.forEach((table, column) => {
      shapes.push(
        `<g transform="translate(${MARGIN + column * PANEL_WIDTH} ${top})">`,
        ...panel(table),
        '</g>',
      );
    });
    top += HEAD_HEIGHT + ROW_HEIGHT * Math.max(...pair.map(({ series }) => series.length)) + MARGIN;
  }
  const note = `${caveat ?? ''} A bar is the median, and its line runs from the lowest round to the highest.`;
  const size = `width="${2 * (PANEL_WIDTH + MARGIN)}" height="${top + MARGIN}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12" fill="#111827">`,
    `<rect ${size} fill="#fff"/>`,
    ...shapes,
    text(MARGIN, top, note.trim(), 'fill="#596273"'),
    '</svg>\n',
  ].join('\n');
}
