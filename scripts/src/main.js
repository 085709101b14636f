/** The root package's commands. This folder runs on Node 20 with nothing installed. */
import { repositoryRoot } from './places.js';
import { attach } from './processes.js';
import { attachWithCluster, test } from './test.js';
import { prepareTestTools, prepareWorkspace } from './workspace.js';

const cli = `${repositoryRoot}/apps/cli/src/main.ts`;

/** @type {Record<string, (args: string[]) => Promise<number>>} */
const commands = {
  test,

  async start() {
    return (await attach('node', [cli, 'up'])) || attach('node', [cli, 'run', 'examples/dag.yaml']);
  },

  // npm moves to the root, but the user's paths are relative to where the command was typed.
  tiphys: (args) => attach('node', [cli, ...args], { cwd: process.env.INIT_CWD }),

  simulate: (args) => attach('node', ['packages/simulator/src/main.ts', ...args]),
  fuzz: (args) => attach('node', ['--max-old-space-size=512', 'packages/fuzz/src/main.ts', ...args]),
  async bench(args) {
    await prepareTestTools();
    return attachWithCluster('node', ['e2e/bench/main.ts', ...args]);
  },
  async compare(args) {
    await prepareTestTools();
    return attachWithCluster('node', ['e2e/compare/main.ts', ...args]);
  },
};

try {
  const [name = '', ...args] = process.argv.slice(2);
  const command = commands[name];
  if (!command) throw new Error(`The command must be one of ${Object.keys(commands).join(', ')}.`);
  process.chdir(repositoryRoot);
  await prepareWorkspace();
  process.exitCode = await command(args);
} catch (error) {
  console.error(`tiphys: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
