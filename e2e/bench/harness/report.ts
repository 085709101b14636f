import { median, type Measurement } from './benchmark.ts';

export const figure = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** A measurement without samples has a median that is not a number, and so misses. */
export function isMiss({ samples, target }: Measurement): boolean {
  if (!target) return false;
  return !('atMost' in target ? median(samples) <= target.atMost : median(samples) >= target.atLeast);
}

export function formatMeasurements(measurements: Measurement[]): string {
  const rows = [['', 'median', 'spread', 'runs', 'target', ''], ...measurements.map(cellsOf)];
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) => `  ${row.map((cell, column) => cell.padEnd(widthOf(column))).join('  ')}`.trimEnd())
    .join('\n');
}

function cellsOf(measurement: Measurement): string[] {
  const { name, unit, samples, target } = measurement;
  const spread = `${figure.format(Math.min(...samples))} to ${figure.format(Math.max(...samples))}`;
  const cells = [
    name,
    `${figure.format(median(samples))} ${unit}`,
    samples.length > 1 ? spread : '',
    `${samples.length}`,
  ];
  if (!target) return cells;
  const bound = 'atMost' in target ? `at most ${target.atMost}` : `at least ${target.atLeast}`;
  return [...cells, `${bound} ${unit}`, isMiss(measurement) ? 'MISSED' : 'met'];
}
