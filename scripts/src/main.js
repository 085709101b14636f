/** The root package's commands. This folder runs on Node 20 with nothing installed. */
import { repositoryRoot } from './places.js';
import { attach } from './processes.js';
import { attachWithCluster, test } from './test.js';
import { prepareWorkspace } from './workspace.js';

/**
 * The CLI from source. It keeps to the development cluster, whatever KUBECONFIG says.
 * @param {string[]} args
 * @param {string} [cwd]
 */
function cli(args, cwd) {
  process.env.TIPHYS_DEVELOPMENT = 'true';
  return attach('node', [`${repositoryRoot}/apps/cli/src/main.ts`, ...args], { cwd });
}

/**
 * Runs the project's own example, whose steps only print, so it may do that as processes of this machine.
 * @param {string[]} args
 */
async function start(args) {
  const example = ['run', 'examples/dag.yaml'];
  const code = await cli(['up', ...args]);
  if (code === 0) return cli(example);
  // It was interrupted, or was asked for a certain cluster.
  if (code !== 1 || args.length > 0) return code;
  console.error(
    'No cluster could start, for the reason above. The example runs without one, with --local --runtime host.',
  );
  return cli([...example, '--local', '--runtime', 'host']);
}

/** @type {Record<string, (args: string[]) => Promise<number>>} */
const commands = {
  test,
  start,
  // npm moves to the root, but the user's paths are relative to where the command was typed.
  tiphys: (args) => cli(args, process.env.INIT_CWD),
  turbo: (args) => attach('pnpm', ['exec', 'turbo', 'run', ...args]),
  release: (args) => attach('node', ['packages/release/src/main.ts', ...args]),
  simulate: (args) => attach('node', ['packages/simulator/src/main.ts', ...args]),
  fuzz: (args) => attach('node', ['--max-old-space-size=512', 'packages/fuzz/src/main.ts', ...args]),
  bench: (args) => attachWithCluster('node', ['e2e/bench/main.ts', ...args]),
  compare: (args) => attachWithCluster('node', ['e2e/compare/main.ts', ...args]),
};

try {
  const [name = '', ...args] = process.argv.slice(2);
  const command = commands[name];
  if (!command) throw new Error(`The command must be one of ${Object.keys(commands).join(', ')}.`);
  process.chdir(repositoryRoot);
  process.env.TURBO_TELEMETRY_DISABLED = '1';
  await prepareWorkspace();
  process.exitCode = await command(args);
} catch (error) {
  console.error(`tiphys: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
