import type { Container } from '@tiphys/core';
import { paths, signatureOf, type ExecutorStep } from '@tiphys/step-protocol';
import type { EntrypointQuery, StepPodRequest } from './contract.ts';
import type { ExecutorContainers } from './declared-pod.ts';
import { addMounts, addVariables, addVolume, inputsVolume, type Draft } from './draft.ts';
import { spellOutCommand, unknownEntrypoints } from './entrypoints.ts';
import { equipExecutors, executorAccount, pluginContainer, pluginNames, sharedMount } from './executor-containers.ts';
import { addExecutorDefaults, chooseExecutorUser, runAsOneUser } from './executor-defaults.ts';
import type { DeclaredFacts } from './facts.ts';
import { addLauncher } from './files.ts';
import { offloadArguments } from './large-arguments.ts';
import { launch } from './launcher-command.ts';
import { launcherOptions } from './launcher-options.ts';
import { layoutOf, type Layout } from './layout.ts';
import { mirrorsMain } from './mounts.ts';
import { dataOf, locatedInputs, stepFiles, type StepFiles } from './step-files.ts';

const pluginGraceMs = 2000;

export interface Wrapping {
  executors: ExecutorContainers;
  architecture: string;
}

/** Adds the executor to the pod, and puts the launcher in front of the commands. */
export function wrap(
  draft: Draft,
  request: StepPodRequest,
  { executors, architecture }: Wrapping,
): DeclaredFacts | { needs: EntrypointQuery[] } {
  const { template } = request;
  const main = draft.mains.find(({ name }) => name === 'main');
  // The executor is the main container of a data template.
  const executor = (template.data && main) || executors.wait;
  const commands = draft.mains.filter((container) => container !== executor);
  const layout = layoutOf(draft, request, locatedInputs(request));
  const files = stepFiles(draft, request, layout);
  const wrapped = [...commands, ...draft.sidecars];
  const { early, late } = pluginContainers(request, files, { ...executors, wait: executor }, layout.isStaged);
  const launched = [...wrapped, ...early, ...late];

  const needs = unknownEntrypoints(draft, request, launched, architecture);
  if (needs.length > 0) return { needs };
  for (const container of launched) spellOutCommand(request, container);

  const ownExecutors = layout.isStaged ? [executors.init, executor] : [executor];
  const isExecutorRoot = files.mirrors.length > 0 && chooseExecutorUser(ownExecutors, draft, request);
  const receivers = [...draft.inits, ...wrapped].filter((each) => each === main || mirrorsMain(each, template));
  const placers = files.inputs.some(({ onVolume }) => !onVolume)
    ? receivers.filter((each) => wrapped.includes(each))
    : [];
  // The kubelet starts containers in order. The executor takes the longest to be ready, so it goes first.
  draft.spec.containers = [executor, ...late, ...wrapped];
  if (layout.isStaged) draft.spec.initContainers = [...early, executors.init, ...draft.inits];
  const argumentFiles = offloadArguments(draft, request, ownExecutors);
  const step: ExecutorStep = {
    ...describeStep(draft, request, files),
    ...(launched.length > 0 && { architecture }),
    mains: commands.map(({ name }) => name),
    placers: placers.map(({ name }) => name),
    loadsInInit: layout.isStaged,
    inputOwner:
      files.inputs.length > 0 && main !== executor ? inputOwnerOf(draft, executor, isExecutorRoot, layout) : undefined,
    argumentFiles,
    joinedFiles: draft.joins?.flatMap((join) => join.files),
  };
  const reportKey = reportKeyOf(request);
  equipExecutors(ownExecutors, draft, request, { step, files, reportKey });

  const mounts = launched.length > 0 ? [sharedMount, addLauncher(draft, request, architecture)] : [];
  for (const container of wrapped) {
    launch(container, launcherOptions(container, draft, request, { step, isExecutorRoot }), draft);
    addVariables(container, { ARGO_PROGRESS_FILE: paths.progress });
  }
  for (const container of launched) addMounts(container, ...mounts);
  if (files.inputMounts.length > 0) addVolume(draft, { name: inputsVolume, emptyDir: {} });
  for (const container of receivers) addMounts(container, ...files.inputMounts);

  for (const plugin of early) launch(plugin, [], draft);
  // The executor needs the plugin to save the outputs of a stopped step, so the pod's SIGTERM is kept from it.
  for (const plugin of late)
    launch(plugin, ['--until', paths.executorEnded, String(pluginGraceMs), '--outlast'], draft);
  const ours = [...ownExecutors, ...early, ...late];
  if (early.length + late.length > 0) runAsOneUser(draft, executor, ours, request);
  addExecutorDefaults(ours, draft, request.config);
  // Artifact GC has no right to a task result, so on a virtual node its exit code is all that it can say.
  if (request.remove && draft.virtual) return {};
  return {
    executors: ownExecutors.map(({ name }) => name),
    plugins: late.map(({ name }) => name),
    reportKey,
    saves: savesAnything(step) || undefined,
  };
}

/** The sidecars of artifact plugins: those that the init container needs, and the others. */
function pluginContainers(
  request: StepPodRequest,
  { locations, sources }: StepFiles,
  { wait, pluginPatches }: ExecutorContainers,
  isStaged: boolean,
): Record<'early' | 'late', Container[]> {
  const early = isStaged ? pluginNames(sources) : [];
  const late = pluginNames(locations).filter((name) => !early.includes(name));
  const containerOf = (name: string): Container => pluginContainer(name, request, wait, pluginPatches);
  // Kubernetes's own kind of sidecar is the only one that runs beside an init container.
  return {
    early: early.map((name) => ({ ...containerOf(name), restartPolicy: 'Always' })),
    late: late.map(containerOf),
  };
}

export function inputOwnerOf(
  { spec, mains }: Draft,
  executor: Container,
  isExecutorRoot: boolean,
  { canWait }: Layout,
): ExecutorStep['inputOwner'] {
  const userOf = (container: Container | undefined): number | undefined =>
    container?.securityContext?.runAsUser ?? spec.securityContext?.runAsUser;
  const named = userOf(mains.find(({ name }) => name === 'main'));
  if (named === 0) return undefined;
  if (isExecutorRoot) return named ?? (canWait ? 'launcher' : undefined);
  return named === userOf(executor) ? undefined : 'anyone';
}

function reportKeyOf({ runtime: { secret }, workflow, nodeId, attempt }: StepPodRequest): string | undefined {
  return secret && signatureOf(`${workflow.uid}/${nodeId}/${attempt}`, secret).slice(0, 32);
}

export function savesAnything({ captureResult, parameters, artifacts, archiveLocation }: ExecutorStep): boolean {
  return captureResult || archiveLocation?.archiveLogs || [...parameters, ...artifacts].some(({ staged }) => staged);
}

export function describeStep(
  { spec, virtual }: Draft,
  request: StepPodRequest,
  { inputs, parameters, artifacts, locations }: StepFiles,
): Omit<ExecutorStep, 'mains' | 'placers' | 'argumentFiles'> {
  const timeouts = (request.config.artifactDrivers ?? []).flatMap(({ name, connectionTimeoutSeconds: seconds }) =>
    seconds ? [[name, seconds] as const] : [],
  );
  return {
    workflow: request.workflow,
    nodeId: request.nodeId,
    nodeName: request.nodeName,
    podName: request.podName,
    attempt: request.attempt,
    instanceId: request.config.instanceID || undefined,
    serviceAccountName: executorAccount(request) ?? spec.serviceAccountName ?? 'default',
    messageSharers: virtual ? undefined : spec.containers.length + (spec.initContainers?.length ?? 0),
    inputs,
    parameters,
    artifacts,
    captureResult: request.captureResult,
    resultIsOptional: (request.captureResult && !request.needsResult) || undefined,
    archiveLocation: locations.length > 0 ? request.archiveLocation : undefined,
    pluginTimeouts: timeouts.length > 0 ? Object.fromEntries(timeouts) : undefined,
    data: dataOf(request.template),
    remove: request.remove,
    secrets: request.secrets && Object.keys(request.secrets),
  };
}
