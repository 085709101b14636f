import {
  annotations,
  hasLocation,
  logPrefixOf,
  secretMarkerPrefix,
  type Container,
  type Template,
  type VolumeMount,
} from '@tiphys/core';
import { artifactPluginPrefix, paths, signatureOf, type ExecutorStep } from '@tiphys/step-protocol';
import type { StepEntry, WarmJob } from '@tiphys/step-protocol/workers';
import { buildStepPod, chooseArchitecture, metadataOf } from '../pod/build.ts';
import type { StepPodPlan, StepPodRequest } from '../pod/contract.ts';
import { declaredPod } from '../pod/declared-pod.ts';
import { addMounts, addVariables, addVolume, stagingVolume, type Draft } from '../pod/draft.ts';
import { spellOutCommand, unknownEntrypoints } from '../pod/entrypoints.ts';
import { executorMounts, pluginNames, sharedMount } from '../pod/executor-containers.ts';
import { addExecutorDefaults, chooseExecutorUser } from '../pod/executor-defaults.ts';
import { factsAnnotation } from '../pod/facts.ts';
import { addLauncher, allowExecution } from '../pod/files.ts';
import { locksAnnotation } from '../pod/held-locks.ts';
import { inlineFiles } from '../pod/inline-files.ts';
import { launch } from '../pod/launcher-command.ts';
import { defaultGraceSeconds, launcherOptions } from '../pod/launcher-options.ts';
import { layoutOf } from '../pod/layout.ts';
import { writableMountOf } from '../pod/mounts.ts';
import { withoutUnset } from '../pod/pod-settings.ts';
import { addSecrets } from '../pod/secrets.ts';
import { markLaunchers } from '../pod/start-trouble.ts';
import { locatedInputs, mirrorsOf, stepFiles } from '../pod/step-files.ts';
import { describeStep, inputOwnerOf, savesAnything } from '../pod/wrap.ts';
import { reasonInPod, reasonInTemplate } from './own-pod.ts';
import { stepPodOf } from './step-pod.ts';
import { splitVariables } from './variables.ts';
import { workerPlanOf } from './worker.ts';

/** Linux allows one argument 128 KiB, and a queue must hold several jobs. */
const largestJob = 120 * 1024;
const stagingMount: VolumeMount = { name: stagingVolume, mountPath: '/argo/staging' };
/** The executor has no use for these, and they differ from step to step. */
const ofOneStep = new Set(['ARGO_NODE_ID', 'ARGO_INCLUDE_SCRIPT_OUTPUT', 'ARGO_DEADLINE', 'TRACEPARENT']);

/** One attempt of a step: in a worker if it asks for one and can be faithful there, or else as a pod. Throws StepError. */
export function buildStep(request: StepPodRequest): StepPodPlan {
  if (!request.warm) return buildStepPod(request);
  const warm = request.warm.refusal ?? reasonInTemplate(request) ?? buildWarmStep(withSharedMarkers(request));
  if (typeof warm !== 'string') return warm;
  const plan = buildStepPod(request);
  if ('pod' in plan) Object.assign(plan.pod.metadata.annotations ?? {}, { [annotations.notWarm]: warm });
  return plan;
}

/** Gives the reason instead, if the step needs a pod of its own. */
function buildWarmStep(request: StepPodRequest): StepPodPlan | string {
  const { draft, executors } = declaredPod({ ...request, template: withoutSource(request) });
  const { spec, mains } = draft;
  const [main = executors.wait] = mains;
  const reason = reasonInPod(draft, main, request);
  if (reason) return reason;
  const layout = layoutOf(draft, request, locatedInputs(request));
  if (layout.isStaged) return 'an input artifact must be mounted, which takes an init container';
  const files = stepFiles(draft, request, layout);
  const [plugin] = pluginNames(files.locations);
  if (plugin) return `it has the sidecar ${artifactPluginPrefix}${plugin}`;

  const architecture = chooseArchitecture(draft, request);
  const needs = unknownEntrypoints(draft, request, mains, architecture);
  if (needs.length > 0) return { needs };
  const mayHavePod = !main.command?.length;
  spellOutCommand(request, main);

  // The executor is equipped for any step of this shape, whatever files this one has.
  const executor = executors.wait;
  const { archiveLocation: repository } = request;
  const hasVolumes = main.volumeMounts?.some(({ mountPath }) => writableMountOf(draft, main, mountPath));
  const mirrors = hasVolumes ? mirrorsOf(main) : [];
  const locations = [repository && hasLocation(repository) && !repository.plugin ? repository : {}, ...files.locations];
  const isExecutorRoot = mirrors.length > 0 && chooseExecutorUser([executor], draft, request);
  spec.containers = [executor, main];
  spec.initContainers = [];
  const step: ExecutorStep = {
    ...describeStep(draft, request, files),
    mains: [main.name],
    placers: files.inputs.some(({ onVolume }) => !onVolume) ? [main.name] : [],
    inputOwner: files.inputs.length > 0 ? inputOwnerOf(draft, executor, isExecutorRoot, layout) : undefined,
    argumentFiles: [],
  };
  const options = launcherOptions(main, draft, request, { step, isExecutorRoot });

  addVolume(draft, { name: stagingVolume, emptyDir: {} });
  addMounts(main, stagingMount);
  addVariables(main, {
    ARGO_PROGRESS_FILE: paths.progress,
    ARGO_TERMINATION_GRACE_PERIOD_SECONDS: spec.terminationGracePeriodSeconds?.toString(),
  });
  if (request.secrets) addSecrets(draft, request.secrets, [executor.name]);
  const job = takeJob(main, draft, request, { step, options });
  const json = JSON.stringify(job);
  if (Buffer.byteLength(json) > largestJob) return 'its arguments, its script or its outputs are large';
  if (job.launch.some((word) => word.includes('\0'))) return 'its command has a NUL';

  executor.env = executor.env?.filter(({ name }) => !ofOneStep.has(name));
  executor.terminationMessagePath = paths.terminationMessage;
  addMounts(executor, stagingMount, ...executorMounts(draft, request, { mirrors, locations }));
  addMounts(main, sharedMount, addLauncher(draft, request, architecture));
  launch(main, ['--serve'], draft);
  markLaunchers(draft);
  addExecutorDefaults([executor], draft, request.config);
  if (!draft.virtual) allowExecution(draft);
  if (request.avoidsConfigMaps) inlineFiles(draft, request, executors.init);
  delete spec.activeDeadlineSeconds;

  const entry = entryOf(request, draft, step);
  const warm = { entry, job, worker: workerPlanOf(draft, request, architecture), mayHavePod };
  return { pod: stepPodOf(request.workflow, { entry, place: 'waiting' }), configMaps: [], warm };
}

/** Takes all that is this step's alone out of the container. */
function takeJob(
  main: Container,
  { spec }: Draft,
  request: StepPodRequest,
  { step, options }: { step: ExecutorStep; options: string[] },
): WarmJob {
  const { ofWorker, ofJob, command } = splitVariables(main);
  const fallsBackToLog = main.terminationMessagePolicy === 'FallbackToLogsOnError' || undefined;
  const declared = [
    ...step.inputs.map(({ artifact }) => artifact.path),
    ...step.artifacts.map(({ artifact }) => artifact.path),
    ...step.parameters.map(({ parameter }) => parameter.valueFrom?.path),
  ];
  const scratch = (main.volumeMounts ?? []).filter(
    ({ name, mountPath }) =>
      mountPath !== paths.shared && spec.volumes?.some((volume) => volume.name === name && volume.emptyDir),
  );
  const launcherWords = [
    ['--state', paths.stateOf(main.name)],
    ['--log-prefix', logPrefixOf(request.workflow.name, request.podName, request.attempt)],
    ['--message', main.terminationMessagePath || paths.terminationMessage],
    options,
    fallsBackToLog ? ['--keep-log'] : [],
    ...declared.map((path) => (path ? ['--clean', path] : [])),
    ...scratch.map(({ mountPath }) => ['--empty', mountPath]),
    // With the host's, it is not the pod's to empty.
    spec.hostIPC || main.volumeMounts?.some(({ mountPath }) => /^\/dev(\/shm)?\/?$/.test(mountPath))
      ? []
      : ['--empty', '/dev/shm'],
    ...ofJob.map((variable) => ['--env', variable]),
    ['--', ...command],
  ];
  main.env = ofWorker;
  delete main.command;
  delete main.args;
  delete main.terminationMessagePolicy;
  return { step, launch: launcherWords.flat(), script: request.template.script?.source || undefined, fallsBackToLog };
}

/** The source travels in the job, and the executor writes it where a pod would mount it. */
function withoutSource({ template, config }: StepPodRequest): Template {
  const { script, volumes = [] } = template;
  if (!script?.source) return template;
  const args = [...(script.args?.length ? script.args : (config.mainContainer?.args ?? [])), paths.script];
  return {
    ...template,
    script: { ...script, source: '', args },
    volumes: [{ name: stagingVolume, emptyDir: {} }, ...volumes],
  };
}

/** A marker names a variable of the worker's, so the steps that use one secret must have one marker. */
function withSharedMarkers(request: StepPodRequest): StepPodRequest {
  const { secrets, template, runtime, workflow } = request;
  if (!secrets) return request;
  const shared = Object.entries(secrets).map(([marker, secret]) => {
    const subject = JSON.stringify([secret.name, secret.key, secret.optional]);
    return {
      marker,
      secret,
      name: secretMarkerPrefix + signatureOf(subject, `${runtime.secret}/${workflow.uid}`).slice(0, 24),
    };
  });
  const text = shared.reduce((json, { marker, name }) => json.replaceAll(marker, name), JSON.stringify(template));
  const byName = shared
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, secret }) => [name, secret] as const);
  return { ...request, template: JSON.parse(text) as Template, secrets: Object.fromEntries(byName) };
}

function entryOf(request: StepPodRequest, { spec }: Draft, step: ExecutorStep): StepEntry {
  const facts = withoutUnset({
    warm: true,
    executors: ['wait'],
    saves: savesAnything(step) || undefined,
    isRefitted: request.architecture ? true : undefined,
  });
  const all = metadataOf(request, facts).annotations ?? {};
  const read = [annotations.nodeId, annotations.nodeName, annotations.progress, locksAnnotation, factsAnnotation];
  return {
    name: request.podName,
    attempt: request.attempt,
    annotations: Object.fromEntries(Object.entries(all).filter(([key]) => read.includes(key))),
    graceSeconds: spec.terminationGracePeriodSeconds ?? defaultGraceSeconds,
  };
}
