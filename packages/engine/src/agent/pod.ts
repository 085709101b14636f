import {
  agentContainer,
  agentPaths,
  agentSettingsOf,
  agentSettingsVariable,
  annotations,
  labels,
  ownedByWorkflow,
} from '@tiphys/core';
import type {
  AgentSettings,
  Container,
  ControllerConfig,
  KeySelector,
  LeftOutPlugin,
  ObjectMeta,
  Pod,
  PodSpec,
  Volume,
} from '@tiphys/core';
import { applyPodSpecPatch, podSettings, type Adaptations } from '../pod/index.ts';
import { onLinux } from '../pod/pod-settings.ts';
import { StepError } from '../step-error.ts';
import type { TaskRequest } from './contract.ts';
import { withLivenessProbe } from './liveness.ts';
import { emptyFolder, projectedToken, secretFolder, volumeName, type Member, type Mounted } from './mounts.ts';
import type { Placement } from './placement.ts';
import { isLeftOut, startedPlugins, type StartedPlugin } from './plugins.ts';
import { agentPodName, replaceText } from './profile.ts';
import { artifactPluginFolder, artifactPluginSidecar, callToken, executorPluginSidecar } from './sidecars.ts';

export interface AgentPodRequest extends Pick<Adaptations, 'leavesUsers'> {
  /** Any one task of this agent. */
  request: TaskRequest;
  placement: Placement;
  pluginKeys: string[];
  plugins: readonly (StartedPlugin | LeftOutPlugin)[];
  agentImage: string;
  signingKey?: string;
  config: ControllerConfig;
}

/** The user of the agent's image. Existing plugins count on the pod to give them this one. */
const agentUser = 8737;
const authorities = 'argo-workflows-agent-ca-certificates';
/** Many plugins ignore SIGTERM, and the pod's name is not free for a retry until they have gone. */
const gracePeriodSeconds = 3;

/** Throws `StepError`. */
export function buildAgentPod(podRequest: AgentPodRequest): Pod {
  const { request, placement, config } = podRequest;
  const { workflow, spec: workflowSpec } = request;
  const { overrides, artifactPlugins, serviceAccountName } = placement.profile;
  const plugins = startedPlugins(podRequest.plugins);
  const settings = podSettings(workflowSpec, overrides);
  const user = podRequest.leavesUsers ? {} : { runAsUser: agentUser };
  const { runAsUser } = settings.securityContext ?? {};
  const main = mainContainer(podRequest, plugins, runAsUser ? { runAsUser } : user);
  // The kubelet starts them in this order, so a plugin's image is pulled before the agent first calls it.
  const members = [
    ...plugins.map((plugin) => executorPluginSidecar(workflow, plugin)),
    ...artifactPlugins.map((name) => artifactPluginSidecar(workflow, name, config, main.container)),
    main,
  ];

  const unpatched: PodSpec = {
    securityContext: { runAsNonRoot: true, ...user, seccompProfile: { type: 'RuntimeDefault' } },
    ...settings,
    serviceAccountName,
    automountServiceAccountToken: false,
    restartPolicy: 'OnFailure',
    terminationGracePeriodSeconds: gracePeriodSeconds,
    containers: members.map(({ container, mounted }) => ({
      ...container,
      volumeMounts: [...(container.volumeMounts ?? []), ...mounted.map(({ mount }) => mount)],
    })),
    volumes: distinct(members.flatMap(({ mounted }) => mounted.map(({ volume }) => volume))),
  };
  const patched = [workflowSpec.podSpecPatch, overrides.podSpecPatch].reduce(applyPodSpecPatch, unpatched);
  const declared = [...(workflowSpec.volumes ?? []), ...(overrides.volumes ?? [])];
  const spec = withLivenessProbe(withMountedVolumes(withoutStrays(onLinux(patched)), declared));
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata: podMetadata(podRequest), spec };
  if (!agentSettingsOf(pod)) {
    throw new StepError(
      `invalid podSpecPatch: it must keep the container "${agentContainer}" and its ${agentSettingsVariable}.`,
    );
  }
  return replaceText(pod, request.podNamePlaceholder, agentPodName(workflow, placement.taskSet));
}

function podMetadata({ request: { workflow, spec }, placement, config }: AgentPodRequest): ObjectMeta {
  const { metadata } = placement.profile.overrides;
  return {
    name: agentPodName(workflow, placement.taskSet),
    namespace: workflow.namespace,
    labels: {
      ...spec.podMetadata?.labels,
      ...metadata?.labels,
      [labels.workflow]: workflow.name,
      [labels.completed]: 'false',
      [labels.component]: 'agent',
      ...(config.instanceID && { [labels.instanceId]: config.instanceID }),
    },
    annotations: {
      [annotations.defaultContainer]: agentContainer,
      ...spec.podMetadata?.annotations,
      ...metadata?.annotations,
    },
    ownerReferences: [ownedByWorkflow(workflow)],
  };
}

function mainContainer(
  podRequest: AgentPodRequest,
  plugins: readonly StartedPlugin[],
  user: { runAsUser?: number },
): Member {
  const { request, placement, pluginKeys, agentImage, config } = podRequest;
  const { workflow } = request;
  const settings: AgentSettings = {
    workflow,
    taskSet: placement.taskSet,
    pluginKeys,
    plugins: plugins.map(({ name, container, port }) => ({ name, container: container.name, port })),
    leftOut: podRequest.plugins.filter(isLeftOut),
    signingKey: podRequest.signingKey,
  };
  const container: Container = {
    name: agentContainer,
    image: agentImage,
    imagePullPolicy: config.executor?.imagePullPolicy || 'IfNotPresent',
    env: [...(config.executor?.env ?? []), { name: agentSettingsVariable, value: JSON.stringify(settings) }],
    resources: { requests: { cpu: '10m', memory: '64Mi' }, limits: { cpu: '1', memory: '512Mi' } },
    securityContext: {
      runAsNonRoot: true,
      ...user,
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: true,
      capabilities: { drop: ['ALL'] },
      seccompProfile: { type: 'RuntimeDefault' },
    },
    terminationMessagePolicy: 'FallbackToLogsOnError',
  };
  const mounted = [
    projectedToken(),
    emptyFolder('agent-scratch', agentPaths.scratch),
    secretFolder(authorities, { secretName: authorities, optional: true }, agentPaths.authorities),
    ...artifactCredentials(placement.profile.secrets),
    ...placement.profile.artifactPlugins.map(artifactPluginFolder),
    ...plugins.map((plugin) => callToken(workflow, plugin, `${agentPaths.pluginTokens}/${plugin.container.name}`)),
  ];
  return { container, mounted };
}

/** Optional, so that a step can name a missing Secret. The kubelet would wait for it for ever. */
function artifactCredentials(selectors: readonly KeySelector[]): Mounted[] {
  return [...Map.groupBy(selectors, ({ name = '' }) => name)].map(([secretName, keys]) => {
    const secret = { secretName, items: keys.map(({ key }) => ({ key, path: key })), optional: true };
    return secretFolder(volumeName('credentials', secretName), secret, `${agentPaths.secrets}/${secretName}`);
  });
}

/** A patch that is meant for step pods may name containers that this pod lacks, such as `wait`. */
function withoutStrays(spec: PodSpec): PodSpec {
  const hasImage = ({ image }: Container): boolean => Boolean(image);
  return {
    ...spec,
    containers: spec.containers.filter(hasImage),
    initContainers: spec.initContainers?.filter(hasImage),
  };
}

/** Adds those of the workflow's volumes that a plugin or a patch mounts. */
function withMountedVolumes(spec: PodSpec, declared: readonly Volume[]): PodSpec {
  const containers = [...(spec.initContainers ?? []), ...spec.containers];
  const mounted = new Set(containers.flatMap(({ volumeMounts = [] }) => volumeMounts.map(({ name }) => name)));
  return { ...spec, volumes: distinct([...declared.filter(({ name }) => mounted.has(name)), ...(spec.volumes ?? [])]) };
}

/** The last of each name wins. */
function distinct(volumes: readonly Volume[]): Volume[] {
  return [...new Map(volumes.map((volume) => [volume.name, volume])).values()];
}
