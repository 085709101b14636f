import {
  keyOf,
  relocate,
  repositoryLocation,
  secretsOf,
  type Artifact,
  type NodeStatus,
  type Workflow,
} from '@tiphys/core';
import { route } from '../api/client.ts';
import { useRights } from '../api/rights.ts';
import { isArchived } from '../shell/paths.ts';

export type Side = 'inputs' | 'outputs';
const sides = ['outputs', 'inputs'] as const;

/** An artifact of a step, with where the server gives it out. */
export interface StoredArtifact {
  /** Such as `outputs/report`. */
  id: string;
  nodeId: string;
  artifact: Artifact;
  fileName: string;
  /** Lists its files, each of which lies below it. */
  contentsPath: string;
  downloadPath: string;
}

/** Whether it is in a store that the server opens. */
export function isStored(artifact: Artifact): boolean {
  return !artifact.deleted && !(artifact.http ?? artifact.plugin) && keyOf(artifact) !== undefined;
}

export function fileNameOf(artifact: Artifact): string {
  return (artifact.path ?? keyOf(artifact))?.split('/').findLast(Boolean) ?? artifact.name;
}

export function storedArtifact(
  workflow: Workflow,
  { id: nodeId }: NodeStatus,
  side: Side,
  artifact: Artifact,
): StoredArtifact {
  const { namespace, name, uid } = workflow.metadata;
  const owner = isArchived(workflow) ? route`archived-workflows/${uid}` : route`workflows/${name}`;
  const prefix = side === 'inputs' ? 'input-artifacts' : 'artifacts';
  const download = isArchived(workflow) ? route`${prefix}-by-uid/${uid}` : route`${prefix}/${namespace}/${name}`;
  return {
    id: `${side}/${artifact.name}`,
    nodeId,
    artifact,
    fileName: fileNameOf(artifact),
    contentsPath: `${route`artifact-contents/${namespace}`}/${owner}/${route`${nodeId}/${side}/${artifact.name}`}`,
    downloadPath: `${download}/${route`${nodeId}/${artifact.name}`}`,
  };
}

export function storedArtifactsOf(workflow: Workflow, node: NodeStatus): StoredArtifact[] {
  return sides.flatMap((side) =>
    (node[side]?.artifacts ?? []).filter(isStored).map((artifact) => storedArtifact(workflow, node, side, artifact)),
  );
}

/** The same artifact as some step has it. */
export function findStored(workflow: Workflow, wanted: Artifact): StoredArtifact | undefined {
  return Object.values(workflow.status?.nodes ?? {})
    .values()
    .flatMap((node) => storedArtifactsOf(workflow, node))
    .find(({ artifact }) => keyOf(artifact) === keyOf(wanted));
}

/** The server opens a store with Secrets that the user may read. */
export function useMayOpen(
  { metadata: { namespace }, status }: Workflow,
  artifacts: readonly Artifact[],
): (artifact: Artifact) => boolean {
  const repository = repositoryLocation(status?.artifactRepositoryRef?.artifactRepository ?? {});
  const needs = (artifact: Artifact): { namespace?: string; name?: string }[] =>
    isStored(artifact) ? secretsOf(relocate(artifact, repository)).map(({ name }) => ({ namespace, name })) : [];
  const may = useRights('secrets', ...artifacts.flatMap(needs));
  return (artifact) => needs(artifact).every((secret) => may('get', secret));
}
