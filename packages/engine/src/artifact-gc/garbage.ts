import {
  locationOf,
  nodesOf,
  own,
  storedParts,
  templateNameOf,
  type Artifact,
  type ArtifactLocation,
  type NodeStatus,
  type Template,
  type Workflow,
  type WorkflowSpec,
} from '@tiphys/core';
import { applyTemplateDefaults, overlay } from '@tiphys/spec';
import { isWork } from '../graph/edges.ts';

export type Policy = NonNullable<Artifact['artifactGC']>;

/** An output artifact that has a strategy and has not been deleted yet. */
export interface Garbage {
  location: ArtifactLocation;
  /** The artifact's own, over the workflow's. */
  policy: Policy;
  /** Set when the location is a workflow's folder: the artifacts to delete from each pod's in it. */
  names?: string[];
}

function collects(policy: Policy | undefined): boolean {
  return Boolean(policy?.strategy) && policy?.strategy !== 'Never';
}

/** Whether the workflow needs the finalizer that holds it until its artifacts are gone. */
export function usesArtifactGC(spec: WorkflowSpec, templates: readonly Template[]): boolean {
  const declared = [...templates, spec.templateDefaults ?? {}].flatMap(({ outputs }) => outputs?.artifacts ?? []);
  return collects(spec.artifactGC) || declared.some(({ artifactGC }) => collects(artifactGC));
}

export function specOf({ spec, status }: Workflow): WorkflowSpec {
  return status?.storedWorkflowTemplateSpec ?? spec;
}

/** The template that a node ran, as the workflow has it stored. */
export function templateOf(workflow: Workflow, node: NodeStatus): Template | undefined {
  const { templateRef: ref, templateScope } = node;
  const name = templateNameOf(node);
  const scope = ref ? `${ref.clusterScope ? 'cluster' : 'namespaced'}/${ref.name}` : templateScope;
  const { templates, templateDefaults } = specOf(workflow);
  const template =
    own(workflow.status?.storedTemplates, `${scope}/${name}`) ?? templates?.find((found) => found.name === name);
  return template && applyTemplateDefaults(template, templateDefaults);
}

export function policyOf(workflow: Workflow, { artifactGC = {} }: Artifact): Policy {
  const { strategy, serviceAccountName, podMetadata } = specOf(workflow).artifactGC ?? {};
  return overlay<Policy>({ strategy, serviceAccountName, podMetadata }, artifactGC);
}

export function garbageOf(workflow: Workflow): Garbage[] {
  const found = new Map<string, Garbage>();
  for (const artifact of Object.values(nodesOf(workflow.status)).flatMap(producedBy)) {
    const policy = policyOf(workflow, artifact);
    const location = locationOf(artifact);
    if (!artifact.deleted && collects(policy)) found.set(identify(artifact), { location, policy });
  }
  return [...found].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, garbage]) => garbage);
}

/** Other nodes only pass artifacts on, and those of a cache hit belong to the workflow that filled the cache. */
function producedBy(node: NodeStatus): Artifact[] {
  return isWork(node) && !node.memoizationStatus?.hit ? (node.outputs?.artifacts ?? []) : [];
}

/** Marks every mention of the artifacts in an output, so that clients stop offering them. */
export function withDeleted(workflow: Workflow, deleted: readonly Garbage[]): Workflow {
  const gone = new Set(deleted.map(({ location }) => identify(location)));
  const nodes = Object.entries(nodesOf(workflow.status)).map(([id, node]): [string, NodeStatus] => {
    const artifacts = node.outputs?.artifacts?.map((each) =>
      storedParts(each).some((part) => gone.has(identify(part))) ? { ...each, deleted: true } : each,
    );
    return [id, artifacts ? { ...node, outputs: { ...node.outputs, artifacts } } : node];
  });
  return { ...workflow, status: { ...workflow.status, nodes: Object.fromEntries(nodes), compressedNodes: undefined } };
}

function identify(location: ArtifactLocation): string {
  return JSON.stringify(locationOf(location));
}
