import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifests } from '@tiphys/core';
import { repositoryRoot } from '@tiphys/scripts';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { allNodes, hasShared, readShared, readSharedTable, useSandbox } from './support/index.ts';

// Many of the examples sleep.
vi.setConfig({ maxConcurrency: 10 });

/** These start first, so that the suite does not end by waiting for one of them alone. */
const slow =
  /^(parallelism-|dag-disable-failFast|dag-task-level-timeout|loops-param-result|k8s-wait-wf|fibonacci|recursive-)/;

const rows = readSharedTable('argo/examples.tsv');
const runnable = rows
  .filter(({ use }) => use === 'run')
  .toSorted((a, b) => Number(slow.test(b.file)) - Number(slow.test(a.file)));
const example = (file) => readShared('argo/examples', file);

describe.skipIf(!hasShared)("Argo's examples", () => {
  const sandbox = useSandbox('examples', { rights: [] });

  beforeAll(async () => {
    // The namespace gets just what `tiphys up` gives to `default`, so that the examples run there too.
    const provided = readFileSync(join(repositoryRoot, 'deploy/dev/examples.yaml'), 'utf8');
    const objects = readManifests(provided.replaceAll('namespace: default', `namespace: ${sandbox.name}`));
    await sandbox.apply(...objects.map(({ value }) => value).filter(({ kind }) => kind !== 'ClusterRole'));
    await sandbox.apply(...rows.filter(({ use }) => use === 'apply').map(({ file }) => example(file)));
  });

  const patience = { timeoutMs: 360_000 };

  async function runAsItIs(text, note) {
    for (let triesLeft = note.startsWith('random') ? 3 : 0; ; triesLeft--) {
      const workflow = await sandbox.run(text, patience);
      if (triesLeft === 0 || !lostEveryThrow(workflow)) return workflow;
    }
  }

  const cases = runnable.map(({ file, phase, note }) => [file, phase, note]);

  test.for(cases)('%s ends as %s', async ([file, phase, note]) => {
    const workflow = await runAsItIs(example(file), note);
    expect(workflow.status.phase, workflow.status.message).toBe(phase);
    // A workflow that is refused fails too, but not as the example means to.
    expect(allNodes(workflow).filter((node) => node.phase === 'Error')).toEqual([]);
    expect(allNodes(workflow).length).toBeGreaterThan(0);
    expect(metricsErrors(workflow)).toEqual([]);
  });

  test('custom-metrics.yaml ends as its last step does, which is by chance', async () => {
    const workflow = await sandbox.run(example('custom-metrics.yaml'), patience);
    const [first, last] = ['random-int', 'flakey'].map((name) =>
      allNodes(workflow).find((node) => node.displayName === name),
    );
    expect(first.phase).toBe('Succeeded');
    expect(workflow.status.phase).toBe({ 0: 'Succeeded', 1: 'Failed' }[last.outputs.exitCode]);
    expect(metricsErrors(workflow)).toEqual([]);
  });
});

/** About once in 90 runs, all 11 attempts of such an example exit with 1. */
function lostEveryThrow(workflow) {
  return allNodes(workflow).filter((node) => node.type === 'Pod' && node.outputs?.exitCode === '1').length === 11;
}

function metricsErrors({ status }) {
  return status.conditions.filter(({ type }) => type === 'MetricsError');
}
