// Argo's examples end in workers as `argo-examples.test.ts` has them end in pods.
import { annotations, readManifests, readYaml } from '@tiphys/core';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { cases, example, filesOf } from '../replay/examples.ts';
import { startController } from '../support/controller.ts';
import { agentRights, allNodes, allow, allVerbs, provideForExamples, useSandbox } from '../support/index.ts';
import { podCounts } from './support.ts';

vi.setConfig({ maxConcurrency: 8 });

const ns = useSandbox('warm-examples', { rights: [...agentRights, allow(allVerbs, '*', '*')] });
const counts = { workers: 0, pods: 0 };
let controller;

beforeAll(async () => {
  await provideForExamples(ns);
  await ns.apply(...filesOf('applied').flatMap((file) => readManifests(example(file)).map(({ value }) => value)));
  const workflowDefaults = { metadata: { annotations: { [annotations.warm]: 'true' } } };
  controller = await startController(ns, { config: { workflowDefaults } });
});

afterAll(() => controller.stop());

test.for(cases)('%s ends as %s', async ([file, phase]) => {
  const { metadata, ...given } = readYaml(example(file));
  const labelled = { ...given, metadata: { ...metadata, labels: { ...metadata.labels, ...controller.labels } } };
  let workflow = await ns.run(labelled, { timeoutMs: 360_000 });
  for (let left = filesOf('byChance').includes(file) ? 3 : 0; left > 0 && workflow.status.phase !== phase; left--)
    workflow = await ns.run(labelled);
  expect(workflow.status.phase, workflow.status.message).toBe(phase);
  expect(allNodes(workflow).filter((node) => node.phase === 'Error')).toEqual([]);
  const { workers, pods } = await podCounts(ns, workflow);
  counts.workers += workers;
  counts.pods += pods;
});

test('most of their pods were workers', { concurrent: false }, () => {
  expect(counts.workers).toBeGreaterThan(counts.pods);
});
