import { posix } from 'node:path';
import { didYouMean, nameHash, secretsOf, type ArtifactLocation, type Container, type VolumeMount } from '@tiphys/core';
import { artifactPluginPrefix, paths, reportKeyVariable, stepVariable, type ExecutorStep } from '@tiphys/step-protocol';
import { StepError } from '../step-error.ts';
import type { StepPodRequest } from './contract.ts';
import { addMounts, addVariables, addVolume, scratchVolume, sharedVolume, type Draft } from './draft.ts';
import { addParts } from './files.ts';
import type { StepFiles } from './step-files.ts';
import { strategicMerge } from './strategic-merge.ts';

/** Linux allows one variable 128 KiB, and escaping can double ours. */
const largestStepVariable = 60 * 1024;
const tokenFolder = '/var/run/secrets/kubernetes.io/serviceaccount';

export const sharedMount: VolumeMount = { name: sharedVolume, mountPath: paths.shared };
const scratchMount: VolumeMount = { name: scratchVolume, mountPath: paths.scratch };

/** Gives the executor's containers their job, and the volumes and credentials for it. */
export function equipExecutors(
  executors: Container[],
  draft: Draft,
  request: StepPodRequest,
  { step, files, reportKey }: { step: ExecutorStep; files: StepFiles; reportKey: string | undefined },
): void {
  const mounts = executorMounts(draft, request, files);
  let job = JSON.stringify(step);
  if (Buffer.byteLength(job) > largestStepVariable) {
    const parts = addParts(draft, request, { volume: 'argo-step', what: "the step's inputs and outputs" }, job);
    mounts.push(...parts.mounts);
    job = parts.files.join(':');
  }
  for (const executor of executors) {
    executor.terminationMessagePath = paths.terminationMessage;
    addMounts(executor, ...mounts);
    addVariables(executor, {
      ARGO_POD_NAME: request.podName,
      ARGO_WORKFLOW_UID: request.workflow.uid,
      ARGO_INSTANCE_ID: request.config.instanceID || undefined,
      [stepVariable]: job,
      [reportKeyVariable]: reportKey,
    });
  }
}

/** Adds the volumes that an executor needs for these files, and gives their mounts. */
export function executorMounts(
  draft: Draft,
  request: StepPodRequest,
  files: Pick<StepFiles, 'mirrors' | 'locations'>,
): VolumeMount[] {
  const mounts = [
    sharedMount,
    ...files.mirrors,
    ...mountSecrets(draft, files.locations),
    ...mountToken(draft, request),
    ...(draft.joins ?? []).flatMap((join) => join.mounts),
  ];
  addVolume(draft, { name: sharedMount.name, emptyDir: {} });
  for (const mount of files.locations.length > 0
    ? [scratchMount, ...pluginNames(files.locations).map(pluginMount)]
    : []) {
    addVolume(draft, { name: mount.name, emptyDir: {} });
    mounts.push(mount);
  }
  return mounts;
}

/** Optional, so that the executor can name a missing Secret. The kubelet would wait for it for ever. */
function mountSecrets(draft: Draft, locations: ArtifactLocation[]): VolumeMount[] {
  const bySecret = Map.groupBy(locations.flatMap(secretsOf), ({ name = '' }) => name);
  return [...bySecret].map(([secretName, selectors]) => {
    const name = `argo-secret-${nameHash(secretName)}`;
    const items = [...new Set(selectors.map(({ key }) => key))].map((key) => ({ key, path: key }));
    addVolume(draft, { name, secret: { secretName, items, optional: true } });
    return { name, mountPath: posix.join(paths.secrets, secretName), readOnly: true };
  });
}

export function executorAccount({ template, spec }: Pick<StepPodRequest, 'template' | 'spec'>): string | undefined {
  return template.executor?.serviceAccountName || spec.executor?.serviceAccountName || undefined;
}

/** A pod has one identity, so the token of another account can only come from its Secret, by Argo's name for that. */
function mountToken(draft: Draft, request: StepPodRequest): VolumeMount[] {
  const account = executorAccount(request);
  if (!account) return [];
  const name = 'exec-sa-token';
  addVolume(draft, { name, secret: { secretName: `${account}.service-account-token`, optional: true } });
  return [{ name, mountPath: tokenFolder, readOnly: true }];
}

export function pluginNames(locations: ArtifactLocation[]): string[] {
  return [...new Set(locations.flatMap(({ plugin }) => plugin?.name ?? []))];
}

function pluginMount(plugin: string): VolumeMount {
  return { name: artifactPluginPrefix + plugin, mountPath: paths.pluginFolder(plugin) };
}

/** The sidecar of an artifact plugin. */
export function pluginContainer(
  plugin: string,
  { config }: StepPodRequest,
  { securityContext, imagePullPolicy, resources }: Container,
  patches: Container[],
): Container {
  const drivers = config.artifactDrivers ?? [];
  const driver = drivers.find(({ name }) => name === plugin);
  if (!driver) {
    const hint = didYouMean(
      plugin,
      drivers.map(({ name }) => name),
    );
    throw new StepError(`artifact plugin "${plugin}" is not among the controller's artifactDrivers.${hint}`);
  }
  const container = {
    name: artifactPluginPrefix + plugin,
    image: driver.image,
    args: [`${paths.pluginFolder(plugin)}/socket`],
    imagePullPolicy,
    resources,
    securityContext: { ...securityContext, readOnlyRootFilesystem: undefined },
    volumeMounts: [pluginMount(plugin)],
    terminationMessagePolicy: 'FallbackToLogsOnError',
  };
  const patch = patches.find(({ name }) => name === container.name) ?? {};
  return { ...strategicMerge(container, patch, 'containers'), name: container.name };
}
