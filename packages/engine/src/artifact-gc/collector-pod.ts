import { identityOf, labels, nameHash, repositoryLocation, type ControllerConfig, type Workflow } from '@tiphys/core';
import type { Adaptations } from '../pod/adaptations.ts';
import type { ImageEntrypoint, StepPodPlan, StepRuntime } from '../pod/contract.ts';
import { buildStepPod } from '../pod/index.ts';
import { onLinux } from '../pod/pod-settings.ts';
import { runNumber } from '../runtime/run-number.ts';
import { specOf, type Garbage } from './garbage.ts';

export const artifactGCComponent = 'artifact-gc';

/** A pod's job must fit in a ConfigMap. */
const largestBatch = 500;

/** The artifacts that one pod deletes. Its name follows from them, so it is made once. */
export interface Batch {
  podName: string;
  garbage: Garbage[];
}

/** Artifacts share a pod if they are to be deleted under the same identity. */
export function batchesOf(workflow: Workflow, due: readonly Garbage[]): Batch[] {
  const groups = Map.groupBy(due, ({ policy }) =>
    JSON.stringify([policy.strategy, policy.serviceAccountName, policy.podMetadata]),
  );
  return [...groups.values()].flatMap((group) =>
    Array.from({ length: Math.ceil(group.length / largestBatch) }, (_, index) => {
      const garbage = group.slice(index * largestBatch, (index + 1) * largestBatch);
      const { name, uid } = identityOf(workflow);
      return { podName: `${name}-artgc-${nameHash(JSON.stringify([uid, runNumber(workflow), garbage]))}`, garbage };
    }),
  );
}

export interface CollectorSurroundings extends Adaptations {
  config: ControllerConfig;
  runtime: StepRuntime;
  entrypoints: ReadonlyMap<string, ImageEntrypoint>;
}

/** A pod in which the executor deletes a batch. It has the shape of a data step's, and needs no Kubernetes right. */
export function buildCollectorPod(
  workflow: Workflow,
  { podName, garbage }: Batch,
  surroundings: CollectorSurroundings,
): StepPodPlan {
  const { serviceAccountName, imagePullSecrets, nodeSelector, tolerations, securityContext, artifactGC } =
    specOf(workflow);
  const { policy } = garbage[0] ?? {};
  const plan = buildStepPod({
    ...surroundings,
    workflow: identityOf(workflow),
    spec: {
      serviceAccountName,
      imagePullSecrets,
      ...onLinux({ nodeSelector }),
      tolerations,
      securityContext,
      podSpecPatch: artifactGC?.podSpecPatch,
    },
    template: { data: { source: {} }, serviceAccountName: policy?.serviceAccountName, metadata: policy?.podMetadata },
    remove: garbage.map(({ location, names }) => (names ? { ...location, names } : location)),
    archiveLocation: repositoryLocation(workflow.status?.artifactRepositoryRef?.artifactRepository ?? {}),
    nodeId: podName,
    nodeName: podName,
    podName,
    attempt: '0',
    onExit: false,
    captureResult: false,
    claims: [],
    avoidHosts: [],
  });
  if ('needs' in plan) return plan;
  const { finalizers: _, ...metadata } = plan.pod.metadata;
  return {
    ...plan,
    pod: {
      ...plan.pod,
      metadata: { ...metadata, labels: { ...metadata.labels, [labels.component]: artifactGCComponent } },
    },
  };
}
