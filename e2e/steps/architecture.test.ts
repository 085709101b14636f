import { readFile } from 'node:fs/promises';
import { isFinished } from '@tiphys/core';
import { assessPod, buildStepPod } from '@tiphys/engine';
import { resources } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { buildLauncher } from '@tiphys/images';
import { client, useSandbox, watchUntil } from '../support/index.ts';
import { installedImages } from '../support/images.ts';
import { sh } from './templates.ts';

const ns = useSandbox('architecture');
const [ours, other] = process.arch === 'arm64' ? ['arm64', 'amd64'] : ['amd64', 'arm64'];

/** Does what a controller of the other architecture would do. The cluster has only one node to put a real one on. */
async function runPod(podName, found) {
  const launcher = async (architecture) => [architecture, await readFile(await buildLauncher(architecture), 'base64')];
  const launchers = Object.fromEntries(await Promise.all([ours, other].map(launcher)));
  const { pod, configMaps } = buildStepPod({
    workflow: { name: podName, namespace: ns.name, uid: 'none' },
    spec: {},
    template: { container: sh('echo ran') },
    podName,
    nodeId: podName,
    nodeName: podName,
    attempt: podName,
    onExit: false,
    captureResult: true,
    claims: [],
    avoidHosts: [],
    entrypoints: new Map(),
    config: {},
    runtime: { executorImage: (await installedImages()).executor, architecture: other, launchers, secret: 'secret' },
    architecture: found,
  });
  await client.create(resources.configMaps, configMaps[0]);
  const { name, namespace, annotations } = pod.metadata;
  await client.create(resources.pods, { ...pod, metadata: { name, namespace, annotations } });
  return watchUntil(resources.pods, { namespace, fieldSelector: `metadata.name=${name}` }, ([live]) => {
    const verdict = live && assessPod(live, undefined);
    return isFinished(verdict?.phase) && verdict;
  });
}

test("a pod with the launcher of another architecture is made again for its node's", async () => {
  const { neverStarted } = await runPod('first');
  expect(neverStarted).toMatchObject({ reason: 'misfit' });
  expect(await runPod('second', neverStarted.architecture)).toMatchObject({
    phase: 'Succeeded',
    outputs: { result: 'ran' },
  });
});
