// A worker's pod and TaskSet, and what the pod's status says of it.
import { hash } from 'node:crypto';
import {
  agentKeysAnnotation,
  annotations,
  apiVersion,
  argoKey,
  labels,
  ownedByWorkflow,
  ResultSigner,
  schemas,
  workerComponent,
  type Infer,
  type ObjectMeta,
  type Pod,
  type PodSpec,
  type WorkflowIdentity,
  type WorkflowPhase,
} from '@tiphys/core';
import { workerVariable, type WorkerSettings, type WorkerTaskSet } from '@tiphys/step-protocol/workers';
import { assessPod } from '../pod/assess.ts';
import { metadataOf } from '../pod/build.ts';
import { hasFinalPhase, statusesOf } from '../pod/container-states.ts';
import type { StepPodRequest, WorkerPlan } from '../pod/contract.ts';
import { addVariables, type Draft } from '../pod/draft.ts';
import { readUntrusted } from '../pod/facts.ts';
import { locksAnnotation } from '../pod/held-locks.ts';
import { deleteDelayMs, podFate } from '../pod/pod-gc.ts';
import { withoutUnset } from '../pod/pod-settings.ts';

const { integer, struct, text } = schemas;

const workerAnnotation = argoKey('worker');
/** `collects` is the strategy of pod GC, if that selects the worker. */
const factsSchema = struct({ shape: text, collects: text, deleteDelayMs: integer });
const ofOneStep = new Set<string>([
  labels.onExit,
  annotations.nodeId,
  annotations.nodeName,
  annotations.attempt,
  annotations.progress,
  annotations.displayName,
  annotations.title,
  annotations.description,
  annotations.warm,
  annotations.warmWorkers,
  locksAnnotation,
]);

export function workerPlanOf(draft: Draft, request: StepPodRequest, architecture: string): WorkerPlan {
  const ofStep = metadataOf(request, { mains: ['main'], executors: ['wait'] });
  const shared = (given: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(given).filter(([key]) => !ofOneStep.has(key)));
  const { podGC } = request.spec;
  const podLabels = { ...shared(ofStep.labels), [labels.component]: workerComponent };
  const isSelected = podFate({ podGC, podLabels, nodePhase: 'Succeeded', workflowPhase: 'Succeeded' }) === 'delete';
  const facts = isSelected
    ? { collects: podGC?.strategy, deleteDelayMs: Math.round(deleteDelayMs(podGC, request.config)) }
    : {};
  const metadata = {
    namespace: ofStep.namespace,
    labels: podLabels,
    annotations: { ...shared(ofStep.annotations), [workerAnnotation]: JSON.stringify(facts) },
    ownerReferences: ofStep.ownerReferences,
  };
  const spec = withoutUnset({ ...draft.spec, containers: draft.spec.containers.map(withoutUnset) });
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata, spec };
  return {
    shape: hash('sha256', JSON.stringify(pod, withSortedKeys), 'base64url').slice(0, 22),
    pod,
    configMaps: draft.configMaps,
    architecture,
    most: request.warm?.mostWorkers ?? 1,
    sources: sourcesOf(spec, new Set(draft.configMaps.map((each) => each.metadata.name))),
  };
}

/** Two templates may give the same fields in another order. */
function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

function sourcesOf(
  { containers, volumes = [] }: PodSpec,
  ours: ReadonlySet<string | undefined>,
): WorkerPlan['sources'] {
  const { env = [], envFrom = [], volumeMounts = [] } = containers.find(({ name }) => name === 'main') ?? {};
  const mounted = volumes.filter(({ name }) => volumeMounts.some((mount) => mount.name === name));
  const projected = mounted.flatMap((volume) => volume.projected?.sources ?? []);
  const named = (resource: 'configMaps' | 'secrets', names: (string | undefined)[]): WorkerPlan['sources'] =>
    [...new Set(names)].flatMap((name) => (name && !ours.has(name) ? { resource, name } : []));
  return [
    ...named('configMaps', [
      ...env.map(({ valueFrom }) => valueFrom?.configMapKeyRef?.name),
      ...envFrom.map(({ configMapRef }) => configMapRef?.name),
      ...[...mounted, ...projected].map(({ configMap }) => configMap?.name),
    ]),
    ...named('secrets', [
      ...env.map(({ valueFrom }) => valueFrom?.secretKeyRef?.name),
      ...envFrom.map(({ secretRef }) => secretRef?.name),
      ...mounted.map(({ secret }) => secret?.secretName),
      ...projected.map(({ secret }) => secret?.name),
    ]),
  ];
}

/** With the UID in it, no later workflow of this name finds it. */
export function queueNameOf({ name, uid }: WorkflowIdentity): string {
  return `${name}-warm-${hash('sha256', uid).slice(0, 8)}`;
}

/** The pod of one worker. `shape` is the plan's, with the versions of its sources. */
export function namedWorker(
  { pod, architecture }: WorkerPlan,
  shape: string,
  given: Omit<WorkerSettings, 'architecture'>,
): Pod {
  const settings: WorkerSettings = { ...given, architecture };
  const containers = (pod.spec?.containers ?? []).map((container) => ({ ...container }));
  for (const executor of containers.filter(({ name }) => name === 'wait'))
    addVariables(executor, { [workerVariable]: JSON.stringify(settings) });
  const facts = JSON.stringify({ ...workerFactsOf(pod), shape });
  const metadata = {
    ...pod.metadata,
    name: given.name,
    annotations: { ...pod.metadata.annotations, [workerAnnotation]: facts },
  };
  return { ...pod, metadata, spec: { ...pod.spec, containers } };
}

/** The queue, or a worker's own. */
export function newWorkerTaskSet(
  workflow: WorkflowIdentity,
  { name, instanceId, signingKey }: { name: string; instanceId: string | undefined; signingKey?: string },
): WorkerTaskSet {
  const metadata: ObjectMeta = {
    name,
    namespace: workflow.namespace,
    labels: {
      [labels.workflow]: workflow.name,
      [labels.component]: workerComponent,
      ...(instanceId && { [labels.instanceId]: instanceId }),
    },
    ...(signingKey && { annotations: { [agentKeysAnnotation]: new ResultSigner(signingKey).publicKey } }),
    ownerReferences: [ownedByWorkflow(workflow)],
  };
  return { apiVersion, kind: 'WorkflowTaskSet', metadata, spec: {} };
}

export function workerFactsOf({ metadata }: Pod): Infer<typeof factsSchema> {
  return readUntrusted(factsSchema, metadata.annotations?.[workerAnnotation]) ?? {};
}

/** Whether both of its containers have ended, or never will start. */
export function hasWorkerEnded(pod: Pod): boolean {
  const statuses = statusesOf(pod);
  const states = ['main', 'wait'].map((name) => statuses.get(name)?.state);
  return states.every((state) => state?.terminated) || (hasFinalPhase(pod) && !states.some((state) => state?.running));
}

/** Whether it is on its way out, for any cause. */
export function isWorkerLeaving(pod: Pod): boolean {
  const statuses = statusesOf(pod);
  const hasLostContainer = ['main', 'wait'].some((name) => statuses.get(name)?.state?.terminated);
  return hasLostContainer || hasFinalPhase(pod) || pod.metadata.deletionTimestamp !== undefined;
}

/** For a worker that has never reported: the status with which a pod of its steps would have ended, if it has. */
export function startFaultOf(pod: Pod): Pod['status'] {
  const { phase } = assessPod(pod, undefined);
  const statuses = statusesOf(pod);
  const { exitCode, message = '' } = statuses.get('main')?.state?.terminated ?? {};
  // The executor is about to say which architecture the node has.
  const hasFailed = exitCode !== undefined && exitCode !== 0 && !/exec format error/i.test(message);
  const hasLeft = statuses.get('wait')?.state?.terminated?.exitCode === 0 && !pod.status?.reason;
  if (!hasFailed && (hasLeft || phase === 'Pending' || phase === 'Running')) return undefined;
  // No command has run, so the launcher's success must not pass for one's.
  const containerStatuses = pod.status?.containerStatuses?.filter(
    ({ name, state }) => !state?.running && (name !== 'main' || exitCode !== 0),
  );
  return { ...pod.status, phase: 'Failed', containerStatuses };
}

/** What pod GC makes of a worker that has ended. Its log holds those of all its steps. */
export function workerFate(
  pod: Pod,
  hasFailure: boolean,
  workflowPhase: WorkflowPhase | undefined,
): ReturnType<typeof podFate> {
  const podGC = { strategy: workerFactsOf(pod).collects };
  return podFate({ podGC, podLabels: undefined, nodePhase: hasFailure ? 'Failed' : 'Succeeded', workflowPhase });
}
