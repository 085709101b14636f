/** The root package's commands. This folder runs on Node 20 with nothing installed. */
import { join } from 'node:path';
import { cli, repositoryRoot } from './places.js';
import { attach } from './processes.js';
import { test, withCluster } from './test.js';
import { prepareTestTools, prepareWorkspace } from './workspace.js';

/** @type {Record<string, (args: string[]) => Promise<number>>} */
const commands = {
  test,

  async start() {
    const example = join(repositoryRoot, 'examples/dag.yaml');
    return (await attach('node', [cli, 'up'])) || attach('sh', ['-c', inCluster, cli, 'run', example]);
  },

  // npm moves to the root, but the user's paths are relative to where the command was typed.
  tiphys: (args) => attach('node', [cli, ...args], { cwd: process.env.INIT_CWD }),

  async bench(args) {
    await prepareTestTools();
    return withCluster(() => attach('node', ['e2e/bench/main.ts', ...args], { cwd: repositoryRoot }));
  },
};

const inCluster = 'variables=$(node "$0" env) && eval "$variables" && exec node "$0" "$@"';

try {
  const [name = '', ...args] = process.argv.slice(2);
  const command = commands[name];
  if (!command) throw new Error(`The command must be one of ${Object.keys(commands).join(', ')}.`);
  await prepareWorkspace();
  process.exitCode = await command(args);
} catch (error) {
  console.error(`tiphys: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
