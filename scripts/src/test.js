import { attach } from './processes.js';
import { tool } from './toolbox.js';

/**
 * @typedef {object} Stage
 * @property {(args: string[]) => Promise<number>} run
 * @property {import('./toolbox.js').ToolName[]} [tools] Fetched first, so that no test spends its time on them. A run
 * with arguments leaves it to the tests that it names.
 */

/** @type {(name: string) => Stage['run']} */
const script = (name) => (args) => attach('pnpm', ['run', name, ...args]);

/**
 * Runs projects of e2e/vitest.config.ts.
 * @type {(...projects: string[]) => Stage['run']}
 */
const suites =
  (...projects) =>
  (args) =>
    attachWithCluster('pnpm', ['run', 'e2e', ...projects.map((name) => `--project=${name}`), ...args]);

/** @type {(run: Stage['run']) => Stage['run']} */
const onKind = (run) => (args) => {
  process.env.TIPHYS_CLUSTER ||= 'tiphys-kind';
  process.env.TIPHYS_NODES = '3';
  return run(args);
};

/** @type {import('./toolbox.js').ToolName[]} */
const forLinux = process.platform === 'linux' ? ['ziglang'] : [];

/** @type {import('./toolbox.js').ToolName[]} */
const linuxDatabases = process.platform === 'linux' ? ['mariadb', 'pgbouncer'] : [];

/** @type {Record<string, Stage>} */
const stages = {
  'format:check': { run: script('format:check') },
  lint: { run: script('lint') },
  imports: { run: script('imports') },
  types: { run: script('types') },
  unit: {
    // turbo skips the packages that have not changed, but cannot pass a path on.
    run: (args) => (args.length > 0 ? attach('pnpm', ['exec', 'vitest', 'run', ...args]) : script('unit')([])),
    tools: [
      'actionlint',
      'azurite',
      'clients',
      'helm',
      'kind',
      'mysql',
      'openssh',
      'openssl',
      'postgresql',
      'seaweedfs',
      ...forLinux,
    ],
  },
  databases: {
    run(args) {
      process.env.TIPHYS_DATABASES ||= ['mysql', 'mysql8', ...linuxDatabases].join(',');
      return attach('pnpm', ['exec', 'vitest', 'run', 'packages/archive', ...args]);
    },
    tools: ['mysql', 'mysql8', 'postgresql', ...linuxDatabases],
  },
  simulate: { run: (args) => attach('node', ['packages/simulator/src/main.ts', ...args]) },
  quick: { run: suites('quick') },
  e2e: { run: suites('quick', 'slow', 'serial'), tools: ['hera', 'metaflow'] },
  kind: { run: onKind(suites('quick', 'slow', 'serial', 'nodes')), tools: ['hera', 'metaflow'] },
  argo: { run: suites('argo') },
};

/** Quickest first. */
const checks = ['format:check', 'lint', 'imports', 'types', 'unit'];
const usual = [...checks, 'quick'];
const full = [...checks, 'databases', 'simulate', 'kind'];

/**
 * Runs the usual stages, all of `full`, or the stage that the arguments name with the rest of them.
 * @param {string[]} args
 */
export async function test([wanted, ...rest]) {
  if (wanted === 'full' && rest.length > 0) throw new Error('"full" takes no arguments. Name one of its stages.');
  const names = wanted === undefined ? usual : wanted === 'full' ? full : [wanted];
  const results = [];
  for (const name of names) {
    const stage = Object.hasOwn(stages, name) ? stages[name] : undefined;
    if (!stage)
      throw new Error(`There is no test stage "${name}". Name one of ${Object.keys(stages).join(', ')}, or full.`);
    if (rest.length === 0) await Promise.all((stage.tools ?? []).map((each) => tool(each)));
    const started = performance.now();
    const code = await stage.run(rest);
    if (code > 128) return code;
    results.push({ name, code, seconds: Math.round((performance.now() - started) / 1000) });
  }
  for (const { name, code, seconds } of results) console.error(`${code === 0 ? '✓' : '✗'} ${name} (${seconds} s)`);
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
