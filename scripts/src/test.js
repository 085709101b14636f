import { attach, capture } from './processes.js';
import { cli, repositoryRoot } from './places.js';
import { prepareTestTools } from './workspace.js';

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
  await prepareTestTools();
  const results = [];
  for (const stage of only ? [only] : stages) {
    const started = performance.now();
    const run = () => attach('pnpm', ['run', stage, ...rest], { cwd: repositoryRoot });
    const code = await (stage === 'e2e' ? withCluster(run) : run());
    if (code > 128) return code;
    results.push({ stage, code, seconds: Math.round((performance.now() - started) / 1000) });
  }
  for (const { stage, code, seconds } of results) console.error(`${code === 0 ? '✓' : '✗'} ${stage} (${seconds} s)`);
  return results.every(({ code }) => code === 0) ? 0 : 1;
}

/**
 * Runs `work` with this checkout installed in the cluster, and removes the cluster afterwards unless it ran before.
 * @param {() => Promise<number>} work
 */
export async function withCluster(work) {
  const wasRunning = await capture('node', [cli, 'env']).then(
    () => true,
    () => false,
  );
  try {
    return (await attach('node', [cli, 'up'])) || (await work());
  } finally {
    if (!wasRunning) await attach('node', [cli, 'down']);
  }
}
