import { readdir } from 'node:fs/promises';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { basename } from 'node:path';
import { didYouMean } from '@tiphys/core';
import type { Sandbox } from '../support/sandbox.ts';
import type { Benchmark, Measurement } from './harness/benchmark.ts';
import { formatMeasurements, isMiss } from './harness/report.ts';

const files = (await readdir(import.meta.dirname)).filter((file) => /^[\w-]+\.ts$/.test(file) && file !== 'main.ts');
const known = files.map((file) => basename(file, '.ts'));
const asked = process.argv.slice(2);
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

async function measure(name: string): Promise<Measurement[]> {
  const { default: benchmark } = (await import(`./${name}.ts`)) as { default: Benchmark };
  console.log(`\n${name}: ${benchmark.description}`);
  const sandboxes: Sandbox[] = [];
  try {
    return await benchmark.run({
      async sandbox(options) {
        const { Sandbox } = await import('../support/sandbox.ts');
        const sandbox = new Sandbox('bench', options);
        sandboxes.push(sandbox);
        return sandbox.create();
      },
    });
  } finally {
    await Promise.all(sandboxes.map((sandbox) => sandbox.delete()));
  }
}
