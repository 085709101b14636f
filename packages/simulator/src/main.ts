import { setMaxListeners } from 'node:events';
import { parseArgs } from 'node:util';
import { messageOf } from '@tiphys/core';
import { scenarioOf, simulate } from './simulate.ts';

const usage = 'Use `npm run simulate -- [--from SEED] [--seeds COUNT]`, or `npm run simulate -- --replay SEED`.';
const mostReported = 20;

function readArguments(): { from: number; seeds: number; replay: number | undefined } {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ options: { from: text, seeds: text, replay: text } });
  const read = (flag: keyof typeof values): number | undefined => {
    const given = values[flag];
    if (given !== undefined && !/^\d{1,9}$/.test(given))
      throw new Error(`--${flag} must be a whole number, but is "${given}".`);
    return given === undefined ? undefined : Number(given);
  };
  return { from: read('from') ?? 0, seeds: read('seeds') ?? 10_000, replay: read('replay') };
}

async function replay(seed: number): Promise<boolean> {
  const { config, plans, replicas = 1, hasChunks } = scenarioOf(seed);
  console.log(`Replicas: ${replicas}. ${hasChunks ? 'With chunks. ' : ''}Configuration: ${JSON.stringify(config)}`);
  for (const [name, { workflow, scripts, retries }] of plans) {
    const { templates = [], ...spec } = workflow.spec;
    console.log(
      `Workflow ${name}: ${JSON.stringify({ ...workflow.metadata.annotations, ...spec })}\n  planned retries: ${JSON.stringify(retries)}`,
    );
    for (const { name: template = '', inputs: _inputs, metadata: _metadata, ...body } of templates) {
      const script = scripts.get(template);
      console.log(
        `  ${template}: ${JSON.stringify(body)}${script ? ` takes ${script.durationMs} ms, fails ${script.fails}` : ''}`,
      );
    }
  }
  return sweep(seed, 1, console.log);
}

async function sweep(from: number, count: number, trace?: (line: string) => void): Promise<boolean> {
  const totals = { seeds: 0, failed: 0, writes: 0, compared: 0, runs: 0, retries: 0, resubmits: 0, repairs: 0 };
  let reported = 0;
  let last: string | undefined;
  const seconds = (): string => `${(performance.now() / 1000).toFixed(1)} s`;
  for await (const { seed, violation, writes, compared, interpreted } of simulate(from, count, trace)) {
    totals.seeds++;
    totals.writes += writes;
    totals.compared += compared;
    for (const kind of ['runs', 'retries', 'resubmits', 'repairs'] as const) totals[kind] += interpreted[kind];
    if (violation) totals.failed++;
    // Neighbouring seeds share their undisturbed run, and so a fault in it.
    const isNews = violation && violation.evidence !== last;
    last = violation?.evidence;
    if (isNews) console.log(`Seed ${seed} (after ${seconds()}) breaks "${violation.rule}": ${violation.evidence}`);
    if (isNews && ++reported === mostReported) break;
    if (totals.seeds % 1000 === 0 && totals.seeds < count) console.log(`${totals.seeds} seeds after ${seconds()}`);
  }
  const { user, system } = process.cpuUsage();
  console.log(
    `${totals.seeds - totals.failed} of ${totals.seeds} seeds passed in ${seconds()} (${((user + system) / 1e6).toFixed(1)} s of CPU): ` +
      `${totals.writes} writes checked, ${totals.compared} workflows compared with their undisturbed run, ` +
      `${totals.runs} runs held to the oracle (${totals.retries} retries, ${totals.repairs} repaired while running, ${totals.resubmits} memoized resubmits).`,
  );
  return totals.failed === 0;
}

// Every request under way listens to the same signal.
setMaxListeners(0);
let options: ReturnType<typeof readArguments> | undefined;
try {
  options = readArguments();
} catch (error) {
  console.error(`${messageOf(error)}\n${usage}`);
}
if (options) {
  // Faults make thousands of errors a second. A replay shows their stacks.
  Error.stackTraceLimit = options.replay === undefined ? 0 : 20;
  const hasPassed = await (options.replay === undefined ? sweep(options.from, options.seeds) : replay(options.replay));
  process.exitCode = hasPassed ? 0 : 1;
} else {
  process.exitCode = 2;
}
