import type { Sandbox, SandboxOptions } from '../../support/sandbox.ts';
import type { Options } from './options.ts';
import type { Results } from './results.ts';

export interface Measurement {
  name: string;
  /** Such as `s`, `MB` or `x`. */
  unit: string;
  samples: number[];
  /** What the median must meet. */
  target?: { atMost: number } | { atLeast: number };
}

export interface Bench {
  name: string;
  options: Options;
  results: Results;
  /** Adds a panel to the chart. */
  draw(title: string, bars: Measurement[]): void;
  /** A fresh namespace, deleted when the benchmark ends. One that never asks for it needs no cluster. */
  sandbox(options?: SandboxOptions): Promise<Sandbox>;
}

/** The default export of each file in e2e/bench. */
export interface Benchmark {
  description: string;
  run(bench: Bench): Promise<Measurement[]>;
}

/** How many seconds the work takes. */
export async function seconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** The results of so many runs, one after another. */
export async function repeat<T>(times: number, sample: (index: number) => T | Promise<T>): Promise<T[]> {
  const samples: T[] = [];
  for (let index = 0; index < times; index++) samples.push(await sample(index));
  return samples;
}

export function median(samples: readonly number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}
