import { annotations, finalizers, labels, own, ownedByWorkflow, storeOf, type ObjectMeta } from '@tiphys/core';
import { StepError } from '../step-error.ts';
import type { StepPodPlan, StepPodRequest } from './contract.ts';
import { declaredPod } from './declared-pod.ts';
import { addVariables, type Draft } from './draft.ts';
import { spellOutCommand, unknownEntrypoints } from './entrypoints.ts';
import { factsAnnotation, type DeclaredFacts } from './facts.ts';
import { allowExecution } from './files.ts';
import { hasLargeArguments } from './large-arguments.ts';
import { inlineFiles } from './inline-files.ts';
import { isForWindows, withoutUnset } from './pod-settings.ts';
import { addSecrets, holdsMarker } from './secrets.ts';
import { markLaunchers } from './start-trouble.ts';
import { locatedInputs } from './step-files.ts';
import { exposeToStopSignal } from './stop-signal.ts';
import { sharesFiles } from './users.ts';
import { wrap } from './wrap.ts';

const architectureLabel = 'kubernetes.io/arch';
/** The fixed outputs of a plain step travel in an annotation, which the controller keeps in memory. */
const largestFixedOutputs = 16 * 1024;
/** A plain step has no progress, pauses or files of Argo's, and its process 1 is the pod's and not the container's. */
const needsLauncher = /ARGO_PROGRESS_FILE|ARGO_DEBUG_PAUSE_|\/var\/run\/argo|\/proc\/1\//;

/** The pod of one attempt of a step, or the look-ups that must come first. Throws StepError. */
export function buildStepPod(request: StepPodRequest): StepPodPlan {
  const { template } = request;
  const { draft, executors } = declaredPod(request);
  const { spec, mains, sidecars, inits, virtual } = draft;
  const configuredExecutor = { ...executors.init };
  spec.containers = mains;
  spec.initContainers = inits;

  const architecture = chooseArchitecture(draft, request);

  if (virtual) {
    const withArgumentsAlone = [...mains, ...sidecars, ...inits].filter(({ args }) => args?.length);
    const needs = unknownEntrypoints(draft, request, withArgumentsAlone, architecture);
    if (needs.length > 0) return { needs };
    for (const container of withArgumentsAlone) spellOutCommand(request, container);
  }

  const need = needForExecutor(draft, request);
  if (need && isForWindows(spec)) {
    throw new StepError(
      `this step needs the executor, since ${need}, and that does not run on Windows. Remove the need, or run the step on Linux.`,
    );
  }
  const isWrapped = need !== undefined;
  const shape = isWrapped
    ? wrap(draft, request, { executors, architecture })
    : { outputs: withoutUnset({ parameters: template.outputs?.parameters }) };
  if ('needs' in shape) return shape;
  if (!isWrapped) exposeToStopSignal(draft);
  // A virtual node may ignore the mode. Not asking for one makes such a pod behave alike on any node.
  if (!virtual) allowExecution(draft);
  if (request.avoidsConfigMaps && draft.configMaps.length > 0) inlineFiles(draft, request, configuredExecutor);

  const grace = spec.terminationGracePeriodSeconds?.toString();
  for (const container of [...mains, ...sidecars, ...inits]) {
    addVariables(container, { ARGO_PROGRESS_FILE: '/dev/null', ARGO_TERMINATION_GRACE_PERIOD_SECONDS: grace });
  }
  if (request.secrets) addSecrets(draft, request.secrets, ('executors' in shape && shape.executors) || []);
  const facts: DeclaredFacts = withoutUnset({
    ...shape,
    marked: markLaunchers(draft),
    mains: mains.map(({ name }) => name),
    sidecars: sidecars.map(({ name }) => name),
    containerSet: template.containerSet && true,
    daemon: template.daemon || undefined,
    virtual: virtual || undefined,
    isRefitted: request.architecture ? true : undefined,
  });
  return {
    pod: { apiVersion: 'v1', kind: 'Pod', metadata: metadataOf(request, facts), spec: withoutUnset(spec) },
    configMaps: draft.configMaps,
  };
}

/** That of the pod's launcher. It ties the pod to one that an earlier pod has found. */
export function chooseArchitecture({ spec }: Draft, request: StepPodRequest): string {
  if (request.architecture) spec.nodeSelector = { ...spec.nodeSelector, [architectureLabel]: request.architecture };
  return own(spec.nodeSelector, architectureLabel) ?? request.runtime.architecture;
}

/** Why the step needs the executor, as the end of a sentence. Undefined for a plain step. */
function needForExecutor(draft: Draft, request: StepPodRequest): string | undefined {
  const { mains, sidecars, joins } = draft;
  const { outputs = {}, script, containerSet, data } = request.template;
  if (containerSet || data) return `it is a ${data ? 'data' : 'containerSet'} template`;
  if (request.captureResult) return 'its result is read';
  if (sidecars.length > 0) return 'it has sidecars';
  if (locatedInputs(request).length > 0 || outputs.artifacts?.length) return 'it has artifacts';
  if (outputs.parameters?.some(({ valueFrom }) => valueFrom?.path)) return 'it has output parameters from files';
  if (JSON.stringify(outputs).length > largestFixedOutputs) return 'its outputs are large';
  if (request.archiveLocation?.archiveLogs && storeOf(request.archiveLocation)) return 'archiveLogs is on';
  if (holdsMarker(request, script?.source ?? '')) return 'its script holds a secret';
  if (mains.some(hasLargeArguments) || joins) return 'its arguments or its script are large';
  // Not worth a look-up of the entrypoint, which can fail.
  if (mains.some((main) => main.command?.length && sharesFiles(draft, request, main)))
    return 'it shares files with other users';
  return needsLauncher.test(JSON.stringify([script?.source, mains])) ? "it uses Argo's files" : undefined;
}

export function metadataOf(request: StepPodRequest, facts: DeclaredFacts): ObjectMeta {
  const { workflow, spec, template, config } = request;
  const { strategy, deleteDelayDuration = '' } = spec.podGC ?? {};
  return {
    name: request.podName,
    namespace: workflow.namespace,
    labels: {
      ...spec.podMetadata?.labels,
      ...template.metadata?.labels,
      [labels.workflow]: workflow.name,
      [labels.completed]: 'false',
      ...(request.onExit && { [labels.onExit]: 'true' }),
      ...(config.instanceID && { [labels.instanceId]: config.instanceID }),
    },
    annotations: {
      [annotations.defaultContainer]: facts.mains?.includes('main') ? 'main' : (facts.mains?.at(-1) ?? 'main'),
      ...spec.podMetadata?.annotations,
      ...template.metadata?.annotations,
      [annotations.nodeId]: request.nodeId,
      [annotations.nodeName]: request.nodeName,
      [annotations.attempt]: request.attempt,
      ...(strategy && { [annotations.podGCStrategy]: `${strategy}/${deleteDelayDuration}` }),
      ...(request.secrets && { [annotations.hasSecrets]: 'true' }),
      [factsAnnotation]: JSON.stringify(facts),
    },
    ownerReferences: [ownedByWorkflow(workflow)],
    finalizers: [finalizers.podStatus],
  };
}
