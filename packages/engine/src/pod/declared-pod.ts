import { didYouMean, formatTime, type Container, type PodSpec, type UserContainer, type Volume } from '@tiphys/core';
import { artifactPluginPrefix } from '@tiphys/step-protocol';
import { StepError } from '../step-error.ts';
import type { StepPodRequest } from './contract.ts';
import { addMounts, addVariables, inputsVolume, scratchVolume, sharedVolume, type Draft } from './draft.ts';
import { avoidingHosts, isForWindows, podSettings, toleratesVirtualNodes, withoutUnset } from './pod-settings.ts';
import { applyPodSpecPatch } from './pod-spec-patch.ts';
import { addScript, avoidScriptSubPath } from './script.ts';
import { strategicMerge } from './strategic-merge.ts';

/** The executor's containers as the configuration and the patches want them, should the step need them. */
export interface ExecutorContainers {
  wait: Container;
  init: Container;
  /** What the patches say about the sidecars of artifact plugins. */
  pluginPatches: Container[];
}

/** Containers that Argo may add to a pod. A patch that only changes one must not bring it into being. */
const argoContainer = /^(main|wait|init|supervisor|(artifact-plugin|init-artifact)-.+)$/;

/** Patches may mount these, or change their kind. */
const argoVolumes = [inputsVolume, sharedVolume, scratchVolume];

/** The pod as the user described it, patches included, before anything is wrapped. */
export function declaredPod(request: StepPodRequest): { draft: Draft; executors: ExecutorContainers } {
  const { template, spec: workflowSpec } = request;
  const mains = mainContainers(request);
  const [wait, init] = [executorContainer(request, 'wait'), executorContainer(request, 'init')];
  const draft: Draft = {
    spec: { ...podLevelFields(request), containers: [] },
    configMaps: [],
    mains,
    sidecars: [],
    inits: [],
    virtual: false,
  };
  refuseReservedNames(request);
  addScript(draft, request);
  const main = mains.find(({ name }) => name === 'main');
  const inherited = inheritedVolumes(request);

  // Patches written for Argo may name its `wait` and `init`, so both are there while the patches apply.
  const unpatched: PodSpec = {
    ...draft.spec,
    initContainers: [init, ...userContainers(template.initContainers, main)],
    containers: [wait, ...mains, ...userContainers(template.sidecars, main)],
    volumes: [...(draft.spec.volumes ?? []), ...inherited],
  };
  const spec = [workflowSpec.podSpecPatch, template.podSpecPatch].reduce(applyPodSpecPatch, unpatched);

  const named = (list: Container[] | undefined, name: string): Container | undefined =>
    list?.find((container) => container.name === name);
  const executors = {
    wait: named(spec.containers, 'wait') ?? wait,
    init: named(spec.initContainers, 'init') ?? init,
    pluginPatches: spec.containers.filter(({ name, image }) => !image && name.startsWith(artifactPluginPrefix)),
  };
  draft.mains = mains.map(({ name }) => named(spec.containers, name) ?? refuseRemoval(name));
  const ours = new Set([...draft.mains, executors.wait, executors.init]);
  const isUsers = (container: Container): boolean =>
    !ours.has(container) && (container.image !== undefined || !argoContainer.test(container.name));
  draft.sidecars = spec.containers.filter(isUsers);
  draft.inits = (spec.initContainers ?? []).filter(isUsers);
  draft.virtual = toleratesVirtualNodes(spec);

  const all = [...draft.mains, ...draft.sidecars, ...draft.inits];
  for (const container of [...all, executors.wait, executors.init]) addArgoVariables(container, request);
  const mounters = [...all, executors.wait, ...executors.pluginPatches];
  draft.spec = { ...spec, volumes: usedVolumes(spec, inherited, mounters) };
  draft.spareVolumes = spec.volumes?.filter(({ name }) => argoVolumes.includes(name));
  if (draft.virtual || isForWindows(spec)) avoidScriptSubPath(draft);
  return { draft, executors };
}

function refuseReservedNames({ template }: StepPodRequest): void {
  const { containerSet, sidecars = [], initContainers = [] } = template;
  const reserved = [...(containerSet?.containers ?? []), ...sidecars, ...initContainers].find(
    ({ name }) => name === 'wait' || name === 'init',
  );
  if (reserved) throw new StepError(`the container name "${reserved.name}" is the executor's. Choose another.`);
}

function refuseRemoval(name: string): never {
  throw new StepError(`invalid podSpecPatch: it removes the container "${name}", which runs the step.`);
}

function podLevelFields({ spec, template, avoidHosts }: StepPodRequest): Omit<PodSpec, 'containers'> {
  const settings = podSettings(spec, template);
  const seconds = Number(template.activeDeadlineSeconds);
  return {
    ...settings,
    restartPolicy: 'Never',
    ...(avoidHosts.length > 0 && { affinity: avoidingHosts(settings.affinity, avoidHosts) }),
    ...(Number.isSafeInteger(seconds) && seconds > 0 && { activeDeadlineSeconds: seconds }),
  };
}

function mainContainers(request: StepPodRequest): Container[] {
  const { container, script, containerSet, data } = request.template;
  const withDefaults = (own: Partial<Container>, name: string): Container => ({
    ...strategicMerge(withoutUnset(request.config.mainContainer ?? {}), withoutUnset(own), 'containers'),
    name,
  });
  if (data) return [executorContainer(request, 'main')];
  if (containerSet) {
    return containerSet.containers.map(({ dependencies: _dependencies, ...member }) => {
      const built = withDefaults(member, member.name);
      addMounts(built, ...(containerSet.volumeMounts ?? []));
      return built;
    });
  }
  const { source: _, ...scriptContainer } = script ?? {};
  return [withDefaults(container ?? scriptContainer, 'main')];
}

function userContainers(declared: UserContainer[] | undefined, main: Container | undefined): Container[] {
  return (declared ?? []).map(({ mirrorVolumeMounts, ...fields }) => {
    const container = withoutUnset(fields);
    if (mirrorVolumeMounts) addMounts(container, ...(main?.volumeMounts ?? []));
    return container;
  });
}

function executorContainer({ config, runtime }: StepPodRequest, name: string): Container {
  // In a configuration that was written for Argo, these three describe its executor.
  const { image: _image, args: _args, command: _command, ...configured } = withoutUnset(config.executor ?? {});
  const securityContext = {
    allowPrivilegeEscalation: false,
    readOnlyRootFilesystem: true,
    capabilities: { drop: ['ALL'] },
  };
  return { image: runtime.executorImage, imagePullPolicy: 'IfNotPresent', securityContext, ...configured, name };
}

function addArgoVariables(container: Container, request: StepPodRequest): void {
  addVariables(container, {
    ARGO_CONTAINER_NAME: container.name,
    ARGO_NODE_ID: request.nodeId,
    ARGO_WORKFLOW_NAME: request.workflow.name,
    ARGO_INCLUDE_SCRIPT_OUTPUT: String(request.captureResult),
    ARGO_DEADLINE: request.deadline === undefined ? '0001-01-01T00:00:00Z' : formatTime(request.deadline),
    TRACEPARENT: request.traceparent,
  });
}

/** A template's volume hides the workflow's of the same name, and that a claim. */
function inheritedVolumes({ template, spec, claims }: StepPodRequest): Volume[] {
  const volumes = [
    ...argoVolumes.map((name) => ({ name, emptyDir: {} })),
    ...claims,
    ...(spec.volumes ?? []),
    ...(template.volumes ?? []),
  ];
  return [...new Map(volumes.map((volume) => [volume.name, volume])).values()];
}

/** A pod takes only those of the workflow's volumes that it mounts: another's claim could keep it from starting. */
function usedVolumes({ volumes = [] }: PodSpec, inherited: Volume[], containers: Container[]): Volume[] {
  const mounts = containers.flatMap(({ volumeMounts = [], volumeDevices = [] }) => [...volumeMounts, ...volumeDevices]);
  const used = new Set(mounts.map(({ name }) => name));
  const known = volumes.map(({ name }) => name);
  for (const name of used) {
    if (!known.includes(name))
      throw new StepError(`volume '${name}' not found in workflow spec.${didYouMean(name, known)}`);
  }
  return volumes.filter(({ name }) => used.has(name) || !inherited.some((volume) => volume.name === name));
}
