import { randomUUID } from 'node:crypto';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatTime, nodesOf } from '@tiphys/core';
import { capture } from '@tiphys/scripts';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { subjectsIn } from '../../apps/cli/src/offline/project.ts';
import { checkBeforeRun, Folders, LocalRun, Mocks, openRuntime } from '../../packages/local/src/index.ts';
import { runSpec, stepCases } from '../../packages/local/src/testing/run.ts';
import { cases, example, filesOf } from '../replay/examples.ts';
import { startDocker } from './docker.ts';

let docker;
beforeAll(async () => {
  docker = await startDocker();
  for (const [name, value] of Object.entries(docker.env)) vi.stubEnv(name, value);
});
afterAll(async () => {
  const left = await capture('docker', ['ps', '--all', '--quiet']);
  vi.unstubAllEnvs();
  await docker[Symbol.asyncDispose]();
  if (left) throw new Error(`containers were left: ${left}`);
});
vi.setConfig({ maxConcurrency: 8 });

test.concurrent.for(stepCases)('in Docker, $name', async ({ spec, phase = 'Succeeded', nodes = {}, log = [] }) => {
  const ran = await runSpec(spec, await openRuntime(undefined));
  expect(ran).toMatchObject({ phase, nodes, left: [] });
  expect(ran.log.filter((line) => log.includes(line))).toEqual(log);
});

test('an image that cannot be had ends its step in Error', async () => {
  const spec = { templates: [{ name: 'main', container: { image: 'absent', imagePullPolicy: 'Never' } }] };
  expect((await runSpec(spec, await openRuntime('docker'))).nodes.case).toMatchObject({
    phase: 'Error',
    message: expect.stringMatching(/no such image/i),
  });
});

/** These are refused before they run. */
const refusals = {
  docker: /a resource template needs a cluster/,
  host: /a resource template needs a cluster|the entrypoint of the image/,
};
/** They use a program or a file that only their image has. */
const needTheirImage = /cannot run "[^"]+" on this machine|: not found|\/etc: no such file/;

async function runExample(file, runtimeName) {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'tiphys-example-'));
  const refersToOthers = /templateRef|configMapKeyRef|claimName/i.test(example(file));
  const files = [file, ...(refersToOthers ? filesOf('applied') : [])].map((name) => ({
    file: name,
    text: example(name),
  }));
  const [{ workflow: written, surroundings }] = subjectsIn(files, {});
  const name = written.metadata.name ?? `${(written.metadata.generateName ?? '').slice(0, 58)}abcde`;
  const metadata = {
    ...written.metadata,
    name,
    namespace: 'default',
    uid: randomUUID(),
    creationTimestamp: formatTime(Date.now()),
  };
  const workflow = { ...written, metadata };
  const setting = {
    sources: surroundings,
    folders: new Folders(folder.path),
    runtime: await openRuntime(runtimeName),
    mocks: new Mocks({}),
  };
  try {
    checkBeforeRun(workflow, setting);
  } catch (error) {
    return { said: error.message };
  }
  const lines = [];
  const { status } = await new LocalRun(workflow, { ...setting, onLine: ({ line }) => lines.push(line) }).run();
  const nodes = Object.values(nodesOf(status));
  const said = [...lines, status.message, ...nodes.map(({ message }) => message)].join('\n');
  return { phase: status.phase, hasError: nodes.length === 0 || nodes.some(({ phase }) => phase === 'Error'), said };
}

describe.for(['docker', 'host'])("Argo's examples with --runtime %s", (runtime) => {
  const same = [];
  // This engine has a network of its own, in which a TCP probe cannot be asked.
  const tried = cases.filter(([file]) => runtime === 'host' || !example(file).includes('tcpSocket'));

  test.for(tried)('%s ends as %s, or is refused', { concurrent: true }, async ([file, phase]) => {
    let outcome = await runExample(file, runtime);
    if (filesOf('byChance').includes(file) && outcome.phase !== phase) outcome = await runExample(file, runtime);
    const lacksImage = runtime === 'host' && needTheirImage.test(outcome.said);
    const isSame = outcome.phase === phase && !outcome.hasError && !lacksImage;
    if (isSame) same.push(file);
    expect(isSame || lacksImage || refusals[runtime].test(outcome.said), outcome.said).toBe(true);
  });

  test('at least 95 end as on the cluster', () => {
    console.log(`${runtime}: ${same.length} of ${cases.length}`);
    expect(same.length).toBeGreaterThanOrEqual(95);
  });
});
