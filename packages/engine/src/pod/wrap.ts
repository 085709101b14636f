import { nameHash, type Container, type Template } from '@tiphys/core';
import type { EntrypointQuery, StepPodRequest } from './contract.ts';
import type { ExecutorContainers } from './declared-pod.ts';
import { addMounts, addVariables, addVolume, type Draft } from './draft.ts';
import { spellOutCommand, unknownEntrypoints } from './entrypoints.ts';
import {
  equipExecutors,
  executorAccount,
  pluginContainer,
  pluginNames,
  runAsExecutorUser,
  sharedMount,
} from './executor-containers.ts';
import { addExecutorDefaults } from './executor-defaults.ts';
import type { DeclaredFacts } from './facts.ts';
import { addLauncher } from './files.ts';
import { offloadArguments } from './large-arguments.ts';
import { launch } from './launcher-command.ts';
import { launcherOptions } from './launcher-options.ts';
import { paths, type ExecutorStep, type Findings } from './protocol.ts';
import { dataOf, mountOf, stepFiles, type StepFiles } from './step-files.ts';

const pluginGraceMs = 2000;

export interface Wrapping {
  executors: ExecutorContainers;
  architecture: string;
  findings: Findings;
}

/** Adds the executor to the pod, and puts the launcher in front of the commands. */
export function wrap(
  draft: Draft,
  request: StepPodRequest,
  { executors, architecture, findings }: Wrapping,
): DeclaredFacts | { needs: EntrypointQuery[] } {
  const { template } = request;
  const main = draft.mains.find(({ name }) => name === 'main');
  // The executor is the main container of a data template.
  const executor = (template.data && main) || executors.wait;
  const commands = draft.mains.filter((container) => container !== executor);
  const files = stepFiles(request, main);
  const readers = draft.inits.filter((init) => needsInputs(init, template, main, files));
  const wrapped = [...readers, ...commands, ...draft.sidecars];
  const plugins = pluginNames(files.locations).map((name) =>
    pluginContainer(name, request, executor, executors.pluginPatches),
  );
  const launched = [...wrapped, ...plugins];

  const needs = unknownEntrypoints(draft, request, launched, architecture);
  if (needs.length > 0) return { needs };
  for (const container of launched) spellOutCommand(request, container);

  const placers = wrapped.filter((container) => container === main || mirrorsMain(container, template));
  for (const folder of findings.folders ?? []) {
    const name = `argo-input-${nameHash(folder)}`;
    addVolume(draft, { name, emptyDir: {} });
    for (const container of placers) addMounts(container, { name, mountPath: folder });
  }

  const loadsInInit = readers.length > 0;
  const ownExecutors = loadsInInit ? [executors.init, executor] : [executor];
  arrange(draft, { executor, commands, plugins, loader: loadsInInit && executors.init });
  const step: ExecutorStep = {
    ...describeStep(draft, request, files),
    ...(launched.length > 0 && { architecture }),
    mains: commands.map(({ name }) => name),
    placers: files.inputs.some(({ onVolume }) => !onVolume) ? placers.map(({ name }) => name) : [],
    loadsInInit,
    argumentFiles: offloadArguments(draft, request, executor),
  };
  equipExecutors(ownExecutors, draft, request, { step, files });

  const mounts = launched.length > 0 ? [sharedMount, addLauncher(draft, request, architecture)] : [];
  for (const container of launched) addMounts(container, ...mounts);
  for (const container of wrapped) {
    launch(container, launcherOptions(container, draft, request, step), draft);
    addVariables(container, { ARGO_PROGRESS_FILE: paths.progress });
  }
  // No executor runs after a failed init container, so only its log can tell of the launcher's trouble.
  for (const init of readers) init.terminationMessagePolicy ??= 'FallbackToLogsOnError';
  for (const plugin of plugins) {
    // The executor needs the plugin to save the outputs of a stopped step, so the pod's SIGTERM is kept from it.
    const lifetime = loadsInInit ? [] : ['--until', paths.executorEnded, String(pluginGraceMs), '--outlast'];
    launch(plugin, lifetime, draft);
    for (const container of [plugin, ...ownExecutors]) runAsExecutorUser(draft, container);
  }
  addExecutorDefaults([...ownExecutors, ...plugins], draft, request.config);
  return {
    executors: ownExecutors.map(({ name }) => name),
    plugins: loadsInInit ? [] : plugins.map(({ name }) => name),
  };
}

/** The kubelet starts containers in order. The executor takes the longest to be ready, so it goes first. */
function arrange(
  draft: Draft,
  parts: { executor: Container; commands: Container[]; plugins: Container[]; loader: Container | false },
): void {
  const { executor, commands, plugins, loader } = parts;
  draft.spec.containers = [executor, ...(loader ? [] : plugins), ...commands, ...draft.sidecars];
  if (!loader) return;
  // Kubernetes's own kind of sidecar is the only one that runs beside an init container.
  for (const plugin of plugins) plugin.restartPolicy = 'Always';
  draft.spec.initContainers = [...plugins, loader, ...draft.inits];
}

function describeStep(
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
    attempt: request.attempt,
    instanceId: request.config.instanceID || undefined,
    serviceAccountName: executorAccount(request) ?? spec.serviceAccountName ?? 'default',
    messageSharers: virtual ? undefined : spec.containers.length + (spec.initContainers?.length ?? 0),
    inputs,
    parameters,
    artifacts,
    captureResult: request.captureResult,
    archiveLocation: locations.length > 0 ? request.archiveLocation : undefined,
    pluginTimeouts: timeouts.length > 0 ? Object.fromEntries(timeouts) : undefined,
    data: dataOf(request.template),
    remove: request.remove,
  };
}

function mirrorsMain({ name }: Container, { initContainers = [], sidecars = [] }: Template): boolean {
  return [...initContainers, ...sidecars].some((declared) => declared.name === name && declared.mirrorVolumeMounts);
}

function needsInputs(init: Container, template: Template, main: Container | undefined, { inputs }: StepFiles): boolean {
  return inputs.some(({ artifact: { path = '' } }) => {
    const volume = main && mountOf(main, path)?.name;
    return mirrorsMain(init, template) || init.volumeMounts?.some(({ name }) => name === volume);
  });
}
