import { annotations, finalizers, labels, own, ownedByWorkflow, storeOf, type ObjectMeta } from '@tiphys/core';
import type { StepPodPlan, StepPodRequest } from './contract.ts';
import { declaredPod } from './declared-pod.ts';
import { addVariables, type Draft } from './draft.ts';
import { spellOutCommand, unknownEntrypoints } from './entrypoints.ts';
import { factsAnnotation, type DeclaredFacts } from './facts.ts';
import { allowExecution } from './files.ts';
import { hasLargeArguments } from './large-arguments.ts';
import { withoutUnset } from './pod-settings.ts';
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
  spec.containers = mains;
  spec.initContainers = inits;

  if (request.architecture) spec.nodeSelector = { ...spec.nodeSelector, [architectureLabel]: request.architecture };
  const architecture = own(spec.nodeSelector, architectureLabel) ?? request.runtime.architecture;

  if (virtual) {
    const withArgumentsAlone = [...mains, ...sidecars, ...inits].filter(({ args }) => args?.length);
    const needs = unknownEntrypoints(draft, request, withArgumentsAlone, architecture);
    if (needs.length > 0) return { needs };
    for (const container of withArgumentsAlone) spellOutCommand(request, container);
  }

  const isWrapped = needsExecutor(draft, request);
  const shape = isWrapped
    ? wrap(draft, request, { executors, architecture })
    : { outputs: withoutUnset({ parameters: template.outputs?.parameters }) };
  if ('needs' in shape) return shape;
  if (!isWrapped) exposeToStopSignal(draft);
  // A virtual node may ignore the mode. Not asking for one makes such a pod behave alike on any node.
  if (!virtual) allowExecution(draft);

  const grace = spec.terminationGracePeriodSeconds?.toString();
  for (const container of [...mains, ...sidecars, ...inits]) {
    addVariables(container, { ARGO_PROGRESS_FILE: '/dev/null', ARGO_TERMINATION_GRACE_PERIOD_SECONDS: grace });
  }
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

function needsExecutor(draft: Draft, request: StepPodRequest): boolean {
  const { mains, sidecars, joins } = draft;
  const { outputs = {}, script, containerSet, data } = request.template;
  return Boolean(
    containerSet ||
    data ||
    request.captureResult ||
    sidecars.length > 0 ||
    locatedInputs(request).length > 0 ||
    outputs.artifacts?.length ||
    outputs.parameters?.some(({ valueFrom }) => valueFrom?.path) ||
    JSON.stringify(outputs).length > largestFixedOutputs ||
    (request.archiveLocation?.archiveLogs && storeOf(request.archiveLocation)) ||
    mains.some(hasLargeArguments) ||
    joins ||
    // Not worth a look-up of the entrypoint, which can fail.
    mains.some((main) => main.command?.length && sharesFiles(draft, request, main)) ||
    needsLauncher.test(JSON.stringify([script?.source, mains])),
  );
}

function metadataOf(request: StepPodRequest, facts: DeclaredFacts): ObjectMeta {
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
      [factsAnnotation]: JSON.stringify(facts),
    },
    ownerReferences: [ownedByWorkflow(workflow)],
    finalizers: [finalizers.podStatus],
  };
}
