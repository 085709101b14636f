import { readdir, writeFile } from 'node:fs/promises';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { basename } from 'node:path';
import { didYouMean } from '@tiphys/core';
import type { Sandbox } from '../support/sandbox.ts';
import type { Benchmark, Measurement } from './harness/benchmark.ts';
import { chartOf, type Panel } from './harness/chart.ts';
import { optionsOrExit, readOptions } from './harness/options.ts';
import { formatMeasurements, isMiss } from './harness/report.ts';
import { Results } from './harness/results.ts';

const files = (await readdir(import.meta.dirname)).filter((file) => /^[\w-]+\.ts$/.test(file) && file !== 'main.ts');
const known = files.map((file) => basename(file, '.ts'));
const options = optionsOrExit(readOptions);
const results = new Results(options.results);
const panels: Panel[] = [];
const asked = options.names;
const unknown = asked.find((name) => name !== 'all' && !known.includes(name));

if (asked.length === 0 || unknown !== undefined) {
  if (unknown !== undefined) console.error(`There is no benchmark "${unknown}".${didYouMean(unknown, known)}`);
  console.error(`Name "all" or some of: ${known.join(', ')}`);
  process.exit(2);
}

console.log(
  `${availableParallelism()} x ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0]?.toFixed(1)}`,
);
for (const name of asked.includes('all') ? known : asked) {
  try {
    const measurements = await measure(name);
    console.log(formatMeasurements(measurements));
    if (measurements.some(isMiss)) process.exitCode = 1;
  } catch (error) {
    console.error(`${name} FAILED:`, error);
    process.exitCode = 1;
  }
}
if (options.chart) await writeFile(options.chart, chartOf(panels));

async function measure(name: string): Promise<Measurement[]> {
  const { default: benchmark } = (await import(`./${name}.ts`)) as { default: Benchmark };
  console.log(`\n${name}: ${benchmark.description}`);
  const sandboxes: Sandbox[] = [];
  try {
    return await benchmark.run({
      name,
      options,
      results,
      draw: (title, bars) => panels.push({ title, bars }),
      async sandbox(settings) {
        const { Sandbox } = await import('../support/sandbox.ts');
        const sandbox = new Sandbox('bench', settings);
        sandboxes.push(sandbox);
        return sandbox.create();
      },
    });
  } finally {
    await Promise.all(sandboxes.map((sandbox) => sandbox.delete()));
  }
}
