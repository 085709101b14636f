/** The longer run: `npm run fuzz -- [--seconds N] [--seed N] [TARGET...]`. */
import { parseArgs } from 'node:util';
import { runInNewContext } from 'node:vm';
import { messageOf } from '@tiphys/core';
import * as fc from 'fast-check';
import { calls, callTarget } from './calls.ts';
import { longInputs, shortInputs, textOf, type Input } from './inputs.ts';
import { attempt, type Target } from './target.ts';
import { targets } from './targets.ts';

/** Processor time for one input. The command caps the heap too. */
const mostCpuMs = 2000;
const hangMs = 60_000;
const repeats = 100_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: 'string', default: '180' }, seed: { type: 'string', default: `${Date.now() % 1e9}` } },
});
const all = [
  ...targets.map((target) => ({ target, short: shortInputs(target), long: longInputs(target, repeats) })),
  { target: callTarget, short: calls('small'), long: calls('large') },
];
const chosen = all.filter(({ target }) => positionals.length === 0 || positionals.includes(target.name));
if (chosen.length < positionals.length || !(Number(values.seconds) > 0) || !Number.isInteger(Number(values.seed))) {
  const names = all.map(({ target }) => target.name).join(' ');
  console.error(`usage: npm run fuzz -- [--seconds N] [--seed N] [TARGET...]\ntargets: ${names}`);
  process.exit(2);
}

function cpuMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** Tries inputs for the given processor time, and stops at the first that fails. */
async function fuzz(
  target: Target,
  inputs: fc.Arbitrary<Input>,
  forMs: number,
  guard: (work: () => void) => void,
): Promise<string> {
  const endsAt = cpuMs() + forMs;
  let count = 0;
  let slowestMs = 0;
  for (let batch = 0; cpuMs() < endsAt; batch++) {
    for (const input of await fc.sample(inputs, { seed: Number(values.seed) + batch, numRuns: 200 })) {
      const start = cpuMs();
      if (start > endsAt) break;
      try {
        guard(() => attempt(target, textOf(input)));
        slowestMs = Math.max(slowestMs, cpuMs() - start);
        if (slowestMs > mostCpuMs) throw new Error(`it took ${Math.round(slowestMs)} ms`);
      } catch (error) {
        process.exitCode = 1;
        const cause = (error instanceof Error && error.stack) || messageOf(error);
        return `FAILED on ${JSON.stringify(input)}\n${cause.slice(0, 600)}\n`;
      }
      count++;
    }
  }
  return `${count} inputs, slowest ${Math.round(slowestMs)} ms`;
}

console.log(`seed ${values.seed}`);
const shareMs = (Number(values.seconds) * 1000) / chosen.length;
for (const { target, short, long } of chosen) {
  console.log(`${target.name}, short: ${await fuzz(target, short, shareMs / 4, (work) => work())}`);
  // Only a script's time-out can interrupt code that never yields.
  const interruptible = (work: () => void): void => runInNewContext('work()', { work }, { timeout: hangMs });
  console.log(`${target.name}, long: ${await fuzz(target, long, (shareMs * 3) / 4, interruptible)}`);
}
