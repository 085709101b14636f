import { nameHash, parseJson, type KeySelector, type Template, type WorkflowIdentity } from '@tiphys/core';

/** All that a task asks of its agent's pod. Tasks with equal profiles share an agent. */
export interface AgentProfile {
  serviceAccountName: string;
  runsPlugins: boolean;
  /** Artifact credentials to mount. */
  secrets: KeySelector[];
  artifactPlugins: string[];
  /** The pod settings of a resource template, where they override the workflow's. */
  overrides: PodOverrides;
}

export const overridable = [
  'affinity',
  'hostAliases',
  'metadata',
  'nodeSelector',
  'podResources',
  'podSpecPatch',
  'priorityClassName',
  'resourceClaims',
  'schedulerName',
  'securityContext',
  'tolerations',
  'volumes',
] as const satisfies (keyof Template)[];

export type PodOverrides = Pick<Template, (typeof overridable)[number]>;

/** The name of a workflow's usual TaskSet is the workflow's own. */
export function taskSetName(workflow: WorkflowIdentity, profile: AgentProfile | 'usual'): string {
  return profile === 'usual' ? workflow.name : `${workflow.name}-${nameHash(JSON.stringify(profile))}`;
}

export function agentPodName(workflow: WorkflowIdentity, taskSet: string): string {
  return taskSet === workflow.name ? `${taskSet}-${nameHash('agent')}-agent` : `${taskSet}-agent`;
}

/** The inverse of `agentPodName`. */
export function taskSetOfPod(workflow: WorkflowIdentity, podName: string): string {
  return podName === agentPodName(workflow, workflow.name) ? workflow.name : podName.replace(/-agent$/, '');
}

/** Puts a name wherever `{{pod.name}}` stood. That is safe on JSON text, since a Kubernetes name needs no escaping. */
export function replaceText<T>(value: T, placeholder: string, name: string): T {
  return parseJson(JSON.stringify(value).replaceAll(JSON.stringify(placeholder).slice(1, -1), name)) as T;
}
