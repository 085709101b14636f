import { median, type Measurement } from './benchmark.ts';
import { figure } from './report.ts';

export interface Panel {
  title: string;
  /** In one unit. The first is picked out by its colour. */
  bars: Measurement[];
}

const width = 720;
const rowHeight = 22;
const barLeft = 130;
const longestBar = 490;

/** An SVG bar chart of medians, with a line from the least sample to the greatest. Each panel has its own scale. */
export function chartOf(panels: Panel[]): string {
  const rows = panels.flatMap(({ title, bars }) => {
    const scale = longestBar / Math.max(...bars.flatMap(({ samples }) => samples));
    const heading = `<text x="12" y="15" font-weight="bold">${escaped(title)}</text>`;
    return [heading, ...bars.map((bar, index) => barOf(bar, scale, index === 0 ? '#0969da' : '#afb8c1')), ''];
  });
  const height = rows.length * rowHeight;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="13">`,
    '<rect width="100%" height="100%" fill="white"/>',
    ...rows.flatMap((row, index) => (row ? `<g transform="translate(0 ${index * rowHeight + 10})">${row}</g>` : [])),
    '</svg>\n',
  ].join('\n');
}

function barOf({ name, unit, samples }: Measurement, scale: number, colour: string): string {
  const at = (value: number): number => barLeft + Math.round(value * scale);
  const [least, middle, greatest] = [Math.min(...samples), median(samples), Math.max(...samples)];
  return [
    `<text x="${barLeft - 8}" y="15" text-anchor="end">${escaped(name)}</text>`,
    `<rect x="${barLeft}" y="3" width="${at(middle) - barLeft}" height="16" fill="${colour}"/>`,
    `<path d="M${at(least)} 11H${at(greatest)}" stroke="black"/>`,
    `<text x="${at(greatest) + 6}" y="15">${figure.format(middle)} ${escaped(unit)}</text>`,
  ].join('');
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}
