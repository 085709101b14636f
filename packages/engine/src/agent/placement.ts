import {
  agentLimits,
  isFanIn,
  hasLocation,
  isRecord,
  kubectlHint,
  locationOf,
  relocate,
  secretsOf,
  storedEntrySize,
  storeOf,
  withSubPath,
  type AgentTask,
  type Artifact,
  type ArtifactLocation,
  type Template,
} from '@tiphys/core';
import { StepError } from '../step-error.ts';
import type { TaskRequest } from './contract.ts';
import {
  agentPodName,
  overridable,
  replaceText,
  taskSetName,
  type AgentProfile,
  type PodOverrides,
} from './profile.ts';

export interface PluginSwitches {
  /** Plugins from ConfigMaps. */
  installed: boolean;
  /** Plugins from a workflow's `executorPlugins`. */
  inWorkflows: boolean;
}

/** A task as its TaskSet will hold it, and the agent that is to run it. */
export interface Placement {
  taskSet: string;
  profile: AgentProfile;
  task: AgentTask;
  bytes: number;
}

/** It depends on the request alone, so a restarted controller places each task where it was. Throws `StepError`. */
export function placeTask(request: TaskRequest, switches: PluginSwitches): Placement {
  const { workflow, template, spec, nodeId, podNamePlaceholder } = request;
  if (template.plugin) checkPluginsAreOn(request, switches);
  const draft = taskOf(request);
  const locations = [draft.archiveLocation, draft.resource?.manifestFrom?.artifact];
  const profile: AgentProfile = {
    serviceAccountName: accountOf(request),
    runsPlugins: template.plugin !== undefined,
    secrets: unique(locations.flatMap(secretsOf).map(({ name, key }) => ({ name, key }))),
    artifactPlugins: unique(locations.flatMap((location) => location?.plugin?.name ?? [])),
    overrides: template.resource ? overridesOf(template) : {},
  };
  const needsMore = [profile.secrets, profile.artifactPlugins, profile.overrides].some((part) => !isEmpty(part));
  const isUsual = !needsMore && profile.serviceAccountName === (spec.serviceAccountName || 'default');
  const taskSet = taskSetName(workflow, isUsual ? 'usual' : profile);

  const task = replaceText(draft, podNamePlaceholder, agentPodName(workflow, taskSet));
  const bytes = storedEntrySize(nodeId, task);
  if (bytes > agentLimits.task) throw new StepError(tooLarge(template, bytes));
  return { taskSet, profile: { ...profile, runsPlugins: isUsual || profile.runsPlugins }, task, bytes };
}

function checkPluginsAreOn({ spec }: TaskRequest, switches: PluginSwitches): void {
  if (spec.executorPlugins?.length) {
    if (switches.inWorkflows) return;
    throw new StepError(
      'spec.executorPlugins is off. Start the controller with ARGO_WORKFLOW_LEVEL_EXECUTOR_PLUGINS=true.',
    );
  }
  if (!switches.installed)
    throw new StepError('executor plugins are off. Start the controller with --executor-plugins.');
}

export function accountOf({ template, spec }: Pick<TaskRequest, 'template' | 'spec'>): string {
  const own = template.executor?.serviceAccountName || template.serviceAccountName;
  // Argo runs a resource step in its executor, so that is the account to which users have given the rights.
  const inherited = (template.resource && spec.executor?.serviceAccountName) || spec.serviceAccountName;
  return own || inherited || 'default';
}

/** Only a plugin is given the whole template. The others carry what the agent reads, since a TaskSet has little room. */
function taskOf(request: TaskRequest): AgentTask {
  const { template, attempt, nodeName, secrets } = request;
  const { name, http, resource, outputs } = template;
  if (http) return { attempt, nodeName, name, http, secrets };
  if (!resource) return { ...template, attempt, nodeName };
  return {
    attempt,
    nodeName,
    name,
    secrets,
    resource: resource.manifestFrom ? { ...resource, manifestFrom: { artifact: manifestArtifact(request) } } : resource,
    outputs: outputs?.parameters && { parameters: outputs.parameters },
    archiveLocation: logLocation(request),
  };
}

function logLocation({ archiveLocation, podNamePlaceholder, nodeId }: TaskRequest): ArtifactLocation | undefined {
  if (!archiveLocation?.archiveLogs || !storeOf(archiveLocation)) return undefined;
  // Steps share the agent's pod, but each needs a folder of its own.
  return { archiveLogs: true, ...replaceText(locationOf(archiveLocation), podNamePlaceholder, nodeId) };
}

function manifestArtifact({ template, archiveLocation }: TaskRequest): Artifact {
  const named = template.resource?.manifestFrom?.artifact ?? { name: '' };
  const given = template.inputs?.artifacts?.find(({ name }) => name === named.name) ?? named;
  const artifact = relocate(given, archiveLocation);
  const subject = `the manifest's artifact "${named.name}"`;
  if (!hasLocation(artifact))
    throw new StepError(`${subject} has no location. Pass it to the step as an input artifact.`);
  if (isFanIn(artifact)) throw new StepError(`${subject} is a loop's folder, not one file. Choose one with subPath.`);
  if (artifact.git) throw new StepError(`${subject} is a Git repository, not one file. ${kubectlHint}`);
  return { name: named.name, archive: artifact.archive, ...locationOf(withSubPath(artifact, artifact.subPath)) };
}

function overridesOf(template: Template): PodOverrides {
  return Object.fromEntries(overridable.flatMap((key) => (isEmpty(template[key]) ? [] : [[key, template[key]]])));
}

/** Go clients write `metadata: {}` and the like for fields that the user left out. */
function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return isRecord(value) ? Object.keys(value).length === 0 : !value;
}

function unique<T>(items: readonly T[]): T[] {
  const byJson = new Map(items.map((item) => [JSON.stringify(item), item]));
  return [...byJson].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, item]) => item);
}

function tooLarge(template: Template, bytes: number): string {
  const remedy = template.resource ? 'Pass the manifest as an artifact, with manifestFrom.' : 'Use a container step.';
  return `the step takes ${Math.ceil(bytes / 1024)} KiB, and the agent accepts at most ${agentLimits.task / 1024} KiB. ${remedy}`;
}
