import { existsSync } from 'node:fs';
import { mkdtempDisposable, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { serverEnvironment } from '@tiphys/cluster';
import { repositoryRoot } from '@tiphys/scripts';
import { codeBlocks, commandsIn, fileNameOf } from '@tiphys/scripts/manual';
import { describe, expect, test } from 'vitest';
import { cluster, eventually, program, tiphys, useSandbox } from '../support/index.ts';

/** Blocks that build, install or test Tiphys itself, by how they begin, with the file that does the same in a test run. */
const runElsewhere = {
  'npm start': 'packages/cluster/src/with-cluster.ts',
  'npm test': '.ci/run',
  'npm run bench': 'e2e/bench/main.ts',
  'npm run compare': 'e2e/compare/compare.test.ts',
  'npm run release': 'e2e/release/release.serial.test.ts',
  'npm install --global': 'e2e/release/git-url.serial.test.ts',
  'helm ': 'e2e/install/helm.test.ts',
  'kubectl apply --server-side --filename dist/': 'e2e/release/release.serial.test.ts',
  'kubectl apply --server-side --kustomize': 'e2e/install/kustomize.test.ts',
  'kubectl --namespace argo create job uninstall': 'e2e/install/kustomize.test.ts',
};
/** These need a cloud account, or images from outside. Their pages say that they have not been run. */
const needOutside = ['aws eks ', 'pool=principal://', 'repository=registry.example.com'];

const isRunHere = ({ language, text }) =>
  ['sh', 'console'].includes(language) &&
  ![...Object.keys(runElsewhere), ...needOutside].some((start) => text.startsWith(start));

/** What a page takes for granted. It gives further variables for the page's commands. */
const preparations = {
  async 'docs/install.md'(sandbox) {
    await sandbox.kubectl(['create', 'serviceaccount', 'argo-workflow']);
    const input = await tiphys(['rbac', 'deploy/check.yaml', '-n', sandbox.name]);
    await sandbox.kubectl(['apply', '-f', '-'], { input });
  },
  async 'docs/archive.md'(sandbox, shell) {
    const spec = {
      entrypoint: 'main',
      archiveLogs: true,
      templates: [{ name: 'main', container: { image: 'busybox', command: ['false'] } }],
    };
    const { name, uid } = (await sandbox.run({ spec })).metadata;
    await tiphys(['retry', name, '-n', sandbox.name]);
    const listing = `argo archive list -o json -l workflows.argoproj.io/earlier-run-of=${uid}`;
    const run = await eventually(async () => JSON.parse(await shell([listing]))[0].metadata.uid, { intervalMs: 1000 });
    return { uid, run_uid: run };
  },
};

/** The manual's stand-ins for the letters that end a generated name. */
const generated = /\b([a-z-]+)-(x7k2p|b4n9q|m2c8d|t5w7z)\b/g;

function patternOf(line) {
  const escaped = line
    .replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&')
    .replaceAll(generated, '$1-[a-z\\d]{5}')
    .replaceAll(/(?<=\{5}-)\d+/g, '\\d+')
    .replaceAll('…', '.*')
    .replaceAll(/after \d+s/g, 'after \\w+');
  return new RegExp(escaped);
}

const blocks = codeBlocks();
const server = await serverEnvironment(cluster);

test('what is left to other tests names files that exist, and blocks that are in the manual', () => {
  expect(Object.values(runElsewhere).filter((file) => !existsSync(join(repositoryRoot, file)))).toEqual([]);
  const starts = [...Object.keys(runElsewhere), ...needOutside];
  expect(starts.filter((start) => !blocks.some(({ text }) => text.startsWith(start)))).toEqual([]);
});

describe.for([...new Set(blocks.filter(isRunHere).map(({ page }) => page))])('%s', (page) => {
  const sandbox = useSandbox('manual');
  /** The namespaces that pages name become the sandbox, and a listing stays within it. */
  const confined = (text) =>
    text
      .replaceAll(/\bteam-a\b|(?<=-n )global|(?<=--namespace )data|(?<=-n )argo(?= create)/g, sandbox.name)
      .replaceAll('namespace default', `namespace ${sandbox.name}`)
      .replaceAll('clusterworkflowtemplates,', '')
      .replaceAll(' -A ', ' ');

  test('its commands run, and print what it shows', async () => {
    await using folder = await mkdtempDisposable(join(tmpdir(), 'tiphys-manual-'));
    const within = (name) => join(folder.path, name);
    for (const name of ['examples', 'deploy', 'e2e']) await symlink(join(repositoryRoot, name), within(name));
    await writeFile(within('kubeconfig'), await sandbox.kubectl(['config', 'view', '--raw']));
    const prelude = `
      set -eo pipefail
      cd "$FOLDER"
      tiphys() { node "$ROOT/apps/cli/src/main.ts" "$@"; }
      npm() { command npm --prefix "$ROOT" "$@"; }
      trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
      eval "$0"`;
    const env = { ROOT: repositoryRoot, FOLDER: folder.path, KUBECONFIG: within('kubeconfig') };
    const shell = program('bash', ['-c', prelude], { ...env, ...server, ARGO_NAMESPACE: sandbox.name });
    await shell([`kubectl config set-context --current --namespace ${sandbox.name}`]);
    const options = { env: await preparations[page]?.(sandbox, shell) };
    let latest = '';

    for (const block of blocks.filter((each) => each.page === page)) {
      if (fileNameOf(block)) await writeFile(within(fileNameOf(block)), block.text);
      if (!isRunHere(block)) continue;
      const text = confined(block.text);
      for (const { command, shown } of block.language === 'sh' ? [{ command: text, shown: [] }] : commandsIn(text)) {
        const { code, stdout, stderr } = await shell.attempt([command.replaceAll(generated, latest)], options);
        const printed = stripVTControlCharacters(stdout + stderr);
        latest = /Submitted workflow (\S+)/.exec(printed)?.[1] ?? latest;
        const fails = shown.some((line) => /^Failed|error: |^Error|denied request/.test(line));
        expect(code, `${command}\n${printed}`).toBe(fails ? 1 : 0);
        for (const line of shown) expect(printed, command).toMatch(patternOf(line));
      }
    }
  });
});
