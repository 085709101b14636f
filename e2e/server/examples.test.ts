import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { isBigNumber, labels, readManifests } from '@tiphys/core';
import { argoResource } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { client, exampleFiles, readExample, startOwnServer, tokenOf, useSandbox } from '../support/index.ts';

const ns = useSandbox('stored');

/** In the order in which they can be created. */
const commands = {
  ClusterWorkflowTemplate: ['cluster-template', 'create'],
  WorkflowTemplate: ['template', 'create'],
  Workflow: ['submit'],
};

/** One file for each document, with its text unchanged but for the names that other suites use too. */
async function writeDocuments(folder) {
  const documents = exampleFiles().flatMap((file) =>
    readExample(file)
      .split(/^---.*$/m)
      .map((text, index) => ({
        kind: /^kind: *(\w+)/m.exec(text)?.[1],
        path: join(folder, `${file.replaceAll('/', '-')}.${index}.yaml`),
        text,
      })),
  );
  const shared = documents.filter(({ kind }) => kind === 'ClusterWorkflowTemplate');
  const names = new RegExp(`name: (${shared.map(({ text }) => /^ +name: (\S+)/m.exec(text)[1]).join('|')})$`, 'gm');
  const wanted = documents.filter(({ kind }) => kind in commands);
  for (const { path, text } of wanted) await writeFile(path, text.replace(names, `name: ${ns.name.slice(-6)}-$1`));
  return wanted;
}

/** The CLI stops at the first refusal, so this starts it again after each. Gives a name or a refusal for each path. */
async function createAll(argo, command, paths) {
  const outcomes = [];
  while (outcomes.length < paths.length) {
    const { code, stdout, stderr } = await argo.attempt([...command, '-o', 'name', ...paths.slice(outcomes.length)]);
    outcomes.push(
      ...stdout
        .split('\n')
        .filter(Boolean)
        .map((name) => ({ name })),
    );
    if (code !== 0) outcomes.push({ refusal: /desc = (.*)/.exec(stderr)?.[1] ?? stderr });
  }
  return outcomes;
}

const mebibytes = (quantity) => Number.parseInt(quantity) * (quantity.endsWith('Gi') ? 1024 : 1);
const millicores = (quantity) => (String(quantity).endsWith('m') ? Number.parseInt(quantity) : quantity * 1000);

/** What the CLI does to a value before it sends it. kubectl sends a file as it is written. */
function isRewrittenByCli(path, written, sent) {
  const key = path.at(-1);
  if (key === 'value' && path.at(-3) === 'env' && written === '') return sent === undefined;
  if (key === 'memory' && /^\d+[MG]i$/.test(sent)) return mebibytes(written) === mebibytes(sent);
  if (key === 'cpu') return millicores(written) === millicores(sent);
  return typeof written !== 'object' && written !== undefined && String(written) === sent;
}

function differences(written, stored, path) {
  const isTree = (value) => typeof value === 'object' && value !== null && !isBigNumber(value);
  if (isTree(written) && isTree(stored)) {
    return Object.keys({ ...written, ...stored }).flatMap((key) =>
      differences(written[key], stored[key], [...path, key]),
    );
  }
  if (JSON.stringify(written) === JSON.stringify(stored) || isRewrittenByCli(path, written, stored)) return [];
  return [`${path.join('.')}: ${JSON.stringify(written)} became ${JSON.stringify(stored)}`];
}

test('every example that the stock CLI accepts is stored the same by gRPC, REST and kubectl', async () => {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'tiphys-e2e-'));
  await using server = await startOwnServer(ns.name);
  const api = server.api.as(await tokenOf('argo', 'developer'));
  const instance = `${labels.instanceId}=${server.instanceId}`;

  const all = await writeDocuments(folder.path);
  const lint = await ns.argo.attempt(['lint', '--offline', '-o', 'simple', folder.path]);
  // It passes over a file that repeats a key without a word.
  const isRead = ({ path, text }) => !lint.stdout.includes(path) && readManifests(text)[0].repeatedKeys.length === 0;
  let accepted = all.filter(isRead);

  /** Creates every document, and returns by path what was stored or why it was not. Leaves nothing behind. */
  async function storeWith(create) {
    const results = {};
    try {
      for (const kind of Object.keys(commands)) {
        const paths = accepted.filter((document) => document.kind === kind).map(({ path }) => path);
        const outcomes = await create(kind, paths);
        const { items } = await client.list(argoResource(kind), { namespace: ns.name, labelSelector: instance });
        outcomes.forEach(({ name, refusal }, index) => {
          const { metadata, spec, status } = items.find((item) => item.metadata.name === name) ?? {};
          const { [labels.creator]: _, ...given } = metadata?.labels ?? {};
          results[paths[index]] = refusal ?? { labels: given, annotations: metadata.annotations, spec, status };
        });
      }
      return results;
    } finally {
      for (const kind of Object.keys(commands)) {
        await client.deleteCollection(argoResource(kind), { namespace: ns.name, labelSelector: instance });
      }
    }
  }

  const byGrpc = await storeWith((kind, paths) => createAll(api.argo(ns.name, 'gRPC'), commands[kind], paths));
  // Tiphys refuses by name what it would not act on, and Kubernetes refuses two examples that have no name.
  const refusals = Object.values(byGrpc).filter((result) => typeof result === 'string');
  expect(
    refusals.filter((refusal) => !/Tiphys does not support|name or generateName is required/.test(refusal)),
  ).toEqual([]);
  accepted = accepted.filter(({ path }) => typeof byGrpc[path] !== 'string');
  expect(accepted.length).toBeGreaterThanOrEqual(199);

  const byRest = await storeWith((kind, paths) => createAll(api.argo(ns.name, 'HTTP/1'), commands[kind], paths));
  const byKubectl = await storeWith(async (_kind, paths) => {
    const input = await ns.kubectl([
      'label',
      '--local',
      '--overwrite',
      '-o',
      'json',
      instance,
      ...paths.map((path) => `--filename=${path}`),
    ]);
    const names = await ns.kubectl(['create', '--validate=false', '-o', 'name', '-f', '-'], { input });
    return names.match(/(?<=\/).+/g).map((name) => ({ name }));
  });
  for (const { path } of accepted) expect(byRest[path], path).toEqual(byGrpc[path]);
  expect(accepted.flatMap(({ path }) => differences(byKubectl[path], byGrpc[path], [basename(path)]))).toEqual([]);
});
