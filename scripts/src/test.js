import { attach } from './processes.js';

/** Scripts of the root package, quickest first. */
const stages = ['format:check', 'lint', 'imports', 'types', 'unit', 'e2e'];

/**
 * Runs every stage, or the one that the arguments name, with the rest of them.
 * @param {string[]} args
 */
export async function test([only, ...rest]) {
  if (only !== undefined && !stages.includes(only)) {
    throw new Error(`There is no test stage "${only}". The stages are ${stages.join(', ')}.`);
  }
  const results = [];
  for (const stage of only ? [only] : stages) {
    const started = performance.now();
    const run = stage === 'e2e' ? attachWithCluster : attach;
    const code = await run('pnpm', ['run', stage, ...rest]);
    if (code > 128) return code;
    results.push({ stage, code, seconds: Math.round((performance.now() - started) / 1000) });
  }
  for (const { stage, code, seconds } of results) console.error(`${code === 0 ? '✓' : '✗'} ${stage} (${seconds} s)`);
  return results.every(({ code }) => code === 0) ? 0 : 1;
}

/**
 * Runs a program with the cluster up.
 * @param {string} command
 * @param {string[]} args
 */
export function attachWithCluster(command, args) {
  return attach('node', ['packages/cluster/src/with-cluster.ts', command, ...args]);
}
