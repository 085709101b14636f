import {
  annotations,
  holdOf,
  labels,
  nodesOf,
  pendingRequests,
  readRequest,
  type Pod,
  type Workflow,
  type WorkflowTaskSet,
} from '@tiphys/core';
import { queueIn, reportIn, type WorkerTaskSet } from '@tiphys/step-protocol/workers';
import type { Write } from './api/server.ts';

/** One write in a few words, with a line more for each node that it changes. */
export function describe({ resource, before, after, object }: Write): string {
  const action = `${after ? (before ? 'updates' : 'creates') : 'removes'} ${resource.kind} ${object.metadata.name}`;
  if (!after) return action;
  if (resource.kind === 'Workflow')
    return `${action}: ${describeWorkflow(before as Workflow | undefined, after as Workflow)}`;
  if (resource.kind === 'Pod') return `${action}: ${describePod(after)}`;
  if (resource.kind === 'WorkflowTaskSet' && after.metadata.labels?.[labels.component])
    return `${action}: ${describeWarm(after as WorkerTaskSet)}`;
  return resource.kind === 'WorkflowTaskSet' ? `${action}: ${describeTasks(after as WorkflowTaskSet)}` : action;
}

function describeWorkflow(before: Workflow | undefined, after: Workflow): string {
  const { metadata, spec, status } = after;
  const [earlier, later] = [nodesOf(before?.status), nodesOf(status)];
  const summary = words(
    status?.phase ?? 'no phase',
    metadata.annotations?.[annotations.run] ?? metadata.uid,
    spec.shutdown,
    spec.suspend && 'suspended',
    ...pendingRequests(after).map(
      (kind) => `${kind} requested ${JSON.stringify(readRequest(after, kind).request.options)}`,
    ),
    holdOf(status) && 'held',
    status?.message,
    status?.synchronization && JSON.stringify(status.synchronization),
  );
  const changes = Object.values({ ...earlier, ...later }).flatMap(({ id, name }) => {
    const [was, is] = [earlier[id], later[id]].map((node) =>
      node ? words(node.phase, node.daemoned && 'ready', node.message) : 'removed',
    );
    return was === is ? [] : `${name} ${is}`;
  });
  return [summary, ...changes.sort()].join('\n');
}

function describePod({ metadata, spec, status }: Pod): string {
  return words(
    `${metadata.annotations?.[annotations.nodeName] ?? metadata.labels?.[labels.component]} #${metadata.annotations?.[annotations.attempt] ?? ''}`,
    status?.phase,
    status?.reason,
    ...(status?.containerStatuses ?? []).map(
      ({ name, state }) => state?.terminated && `${name} exit ${state.terminated.exitCode}`,
    ),
    spec?.activeDeadlineSeconds === 1 && 'deadline lowered',
    metadata.deletionTimestamp && 'being deleted',
    !metadata.finalizers?.length && 'no finalizer',
    metadata.labels?.[labels.completed] === 'true' && 'labelled complete',
  );
}

function describeTasks({ spec, status }: WorkflowTaskSet): string {
  const tasks = Object.entries(spec?.tasks ?? {}).map(([id, { attempt }]) => `${id} #${attempt}`);
  const results = Object.entries(status?.nodes ?? {}).map(([id, { attempt, phase }]) => `${id} #${attempt} ${phase}`);
  return `tasks [${tasks.join(', ')}], results [${results.join(', ')}]`;
}

function describeWarm(taskSet: WorkerTaskSet): string {
  const { steps, dismissed } = queueIn(taskSet);
  const queued = steps.map(({ annotations: given, attempt, worker, generation, isStopped, job }) =>
    words(
      `${given[annotations.nodeName]} #${attempt} to ${worker}`,
      generation ? `at ${generation}` : 'marked',
      isStopped && 'stopped',
      !job && 'no job',
    ),
  );
  const { steps: records = {}, isClosed } = reportIn(taskSet) ?? {};
  const reported = Object.entries(records).map(
    ([key, { startedAt, end }]) => `${key} ${end ? 'ended' : startedAt ? 'started' : 'declined'}`,
  );
  const summary = words(
    `generation ${taskSet.metadata.generation}`,
    dismissed.length > 0 && `dismissed ${dismissed.join()}`,
    taskSet.spec?.isClosed && 'given up',
    isClosed && 'closed',
  );
  return [summary, ...queued, ...reported].join('\n');
}

function words(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(', ');
}
