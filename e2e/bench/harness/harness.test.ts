import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Table } from '../race/table.ts';
import { chartOf } from './chart.ts';
import { readOptions } from './options.ts';
import { isMiss } from './report.ts';
import { Results } from './results.ts';

test.each([
  { args: ['--size', '0'], message: '--size must be a whole number of at least 1, not "0"' },
  { args: ['--runs', 'many'], message: '--runs must be a whole number of at least 0, not "many"' },
  { args: ['--argo-controller', 'controller'], message: 'Give both --argo-controller and --argo-executor' },
  { args: ['--speed'], message: "Unknown option '--speed'" },
])('$args is refused', ({ args, message }) => {
  expect(() => readOptions(args, '/')).toThrow(message);
});

test('paths are taken from the folder where the command was typed', () => {
  const options = readOptions(['chain', '--runs=0', '--results', 'out.jsonl'], '/typed');
  expect(options).toMatchObject({ names: ['chain'], runs: 0, results: '/typed/out.jsonl', argo: undefined });
});

test('a later run finds the samples of the same race, size and contender', async () => {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'tiphys-results-'));
  const file = join(folder.path, 'results.jsonl');
  const sample = { race: 'chain', size: 20, contender: 'tiphys', takenAt: '', figures: { time: 1 } };
  const first = new Results(file);
  for (const other of [{}, { race: 'fan-out' }, { size: 2 }, { contender: 'floor' }])
    first.add({ ...sample, ...other });
  expect(new Results(file).of('chain', 20, 'tiphys')).toEqual([{ time: 1 }]);
});

const tableOf = (times: Record<string, number[]>) => new Table((name) => (times[name] ?? []).map((time) => ({ time })));

test("Argo's best is its lowest median, whatever the settings", () => {
  const table = tableOf({ tiphys: [10, 20], floor: [5], 'argo-10ms': [1, 60, 70], 'argo-tuned': [40] });
  expect(table.speedUp(3).samples).toEqual([4, 2]);
  expect(isMiss(table.speedUp(3))).toBe(false);
  expect(table.share('time', 'floor', 1.4).samples).toEqual([2, 4]);
  expect(isMiss(table.share('time', 'floor', 1.4))).toBe(true);
});

test('there is no ratio against a contender that was not measured', () => {
  expect(tableOf({ tiphys: [10] }).speedUp(2).samples).toEqual([]);
});

test('a bar is as long as its median, and its line spans the samples', () => {
  const bars = [
    { name: 'short', unit: 's', samples: [1, 2, 5] },
    { name: 'long', unit: 's', samples: [10] },
  ];
  const svg = chartOf([{ title: 'this & <that>', bars }]);
  expect(Array.from(svg.matchAll(/y="3" width="(\d+)"/g), ([, width]) => Number(width))).toEqual([98, 490]);
  expect(svg).toContain('d="M179 11H375"');
  expect(svg).toContain('this &amp; &lt;that>');
});
