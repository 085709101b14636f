import {
  agentKeysAnnotation,
  agentKeysOf,
  agentLimits,
  apiVersion,
  decode,
  formatProblems,
  GenuineResults,
  labels,
  nodeResultSchema,
  own,
  ownedByWorkflow,
  storedEntrySize,
  type AgentTask,
  type NodePhase,
  type NodeResult,
  type WorkflowIdentity,
  type WorkflowTaskSet,
} from '@tiphys/core';
import { isLaterAttempt } from '../runtime/run-number.ts';
import type { TaskEntry } from './contract.ts';
import type { Placement } from './placement.ts';

export interface SpecChange {
  put: Map<string, AgentTask>;
  remove: string[];
  /** Tasks that must wait for room. */
  held: string[];
}

/**
 * What to change in a TaskSet's spec. `wanted` are the tasks that it should hold, oldest first. A stored task that is
 * neither wanted nor released stays, since its result may be all the evidence there is.
 */
export function planSpec(
  stored: WorkflowTaskSet | undefined,
  wanted: ReadonlyMap<string, Placement>,
  isReleased: (nodeId: string, attempt: string) => boolean,
): SpecChange {
  const tasks = stored?.spec?.tasks ?? {};
  const remove = Object.keys(tasks).filter((nodeId) => isReleased(nodeId, tasks[nodeId]?.attempt ?? ''));
  const change: SpecChange = { put: new Map(), remove, held: [] };
  const missing = [...wanted].filter(([nodeId, { task }]) => {
    const present = own(tasks, nodeId)?.attempt;
    return present !== task.attempt && !isLaterAttempt(present ?? '', task.attempt ?? '');
  });
  if (missing.length === 0) return change;

  const leaving = new Set(remove);
  let used = 0;
  for (const [nodeId, task] of Object.entries(tasks)) {
    const placed = wanted.get(nodeId);
    if (!leaving.has(nodeId))
      used += placed && placed.task.attempt === task?.attempt ? placed.bytes : storedEntrySize(nodeId, task);
  }
  for (const [nodeId, { task, bytes }] of missing) {
    if (used + bytes > agentLimits.spec) {
      change.held.push(nodeId);
    } else {
      change.put.set(nodeId, task);
      used += bytes;
    }
  }
  return change;
}

export function newTaskSet(
  workflow: WorkflowIdentity,
  name: string,
  tasks: SpecChange['put'],
  instanceId: string | undefined,
  agentKey?: string,
): WorkflowTaskSet {
  return {
    apiVersion,
    kind: 'WorkflowTaskSet',
    metadata: {
      name,
      namespace: workflow.namespace,
      labels: { [labels.workflow]: workflow.name, ...(instanceId && { [labels.instanceId]: instanceId }) },
      ...(agentKey && { annotations: { [agentKeysAnnotation]: agentKey } }),
      ownerReferences: [ownedByWorkflow(workflow)],
    },
    spec: { tasks: Object.fromEntries(tasks) },
  };
}

/** A JSON patch, since a merge patch would blend a task with its earlier attempt and drop the nulls in a plugin's data. */
export function specPatch(stored: WorkflowTaskSet, { put, remove }: SpecChange): object[] {
  return [
    sameObject(stored),
    // Only controllers write the spec, so this turns down a late or deposed one and never collides with the agent.
    { op: 'test', path: '/metadata/generation', value: stored.metadata.generation },
    ...(stored.spec?.tasks ? [] : [{ op: 'add', path: '/spec', value: { tasks: {} } }]),
    ...remove.flatMap((nodeId) => removal(pointer('/spec/tasks', nodeId), own(stored.spec?.tasks, nodeId))),
    ...[...put].map(([nodeId, value]) => ({ op: 'add', path: pointer('/spec/tasks', nodeId), value })),
  ];
}

/** The JSON patch that prunes results whose task is gone, if there are any. */
export function statusPatch(stored: WorkflowTaskSet): object[] | undefined {
  const { spec, status } = stored;
  const orphans = Object.keys(status?.nodes ?? {}).filter((nodeId) => own(spec?.tasks, nodeId) === undefined);
  if (orphans.length === 0) return undefined;
  return [
    sameObject(stored),
    ...orphans.flatMap((nodeId) => removal(pointer('/status/nodes', nodeId), own(status?.nodes, nodeId))),
  ];
}

/** The JSON patch that has the results of one more agent believed, if they are not yet. */
export function agentKeyPatch(stored: WorkflowTaskSet, agentKey: string): object[] | undefined {
  const listed = agentKeysOf(stored);
  if (!listed || listed.includes(agentKey)) return undefined;
  const path = pointer('/metadata/annotations', agentKeysAnnotation);
  return [
    sameObject(stored),
    { op: 'test', path, value: stored.metadata.annotations?.[agentKeysAnnotation] },
    { op: 'add', path, value: [...listed, agentKey].join(',') },
  ];
}

/** The JSON patch that labels the TaskSet as a completed workflow's, or takes that back, if it is not so yet. */
export function completedPatch(stored: WorkflowTaskSet, isCompleted: boolean): object[] | undefined {
  if ((stored.metadata.labels?.[labels.completed] === 'true') === isCompleted) return undefined;
  const value = { ...stored.metadata.labels, [labels.completed]: String(isCompleted) };
  return [sameObject(stored), { op: 'add', path: '/metadata/labels', value }];
}

/** The name may have passed to a later workflow's TaskSet. */
function sameObject({ metadata }: WorkflowTaskSet): object {
  return { op: 'test', path: '/metadata/uid', value: metadata.uid };
}

/** A patch that timed out can arrive late, and must not remove the node's next attempt. */
function removal(path: string, entry: { attempt?: string } | undefined): object[] {
  const attempt = entry?.attempt;
  const guard = attempt === undefined ? [] : [{ op: 'test', path: `${path}/attempt`, value: attempt }];
  return [...guard, { op: 'remove', path }];
}

function pointer(map: string, key: string): string {
  return `${map}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

/** The tasks of a TaskSet, each with its result if an agent wrote that for the same attempt. */
export function entriesOf(
  taskSet: WorkflowTaskSet | undefined,
  genuine = new GenuineResults(),
): Map<string, TaskEntry> {
  const results = genuine.of(taskSet);
  const entries = new Map<string, TaskEntry>();
  for (const [nodeId, task] of Object.entries(taskSet?.spec?.tasks ?? {})) {
    const attempt = task?.attempt ?? '';
    const reported = own(results, nodeId);
    const result = reported?.attempt === attempt ? readResult(reported) : undefined;
    entries.set(nodeId, { attempt, nodeName: task?.nodeName, result });
  }
  return entries;
}

const reportable: readonly (NodePhase | undefined)[] = [
  'Pending',
  'Running',
  'Succeeded',
  'Skipped',
  'Failed',
  'Error',
  'Omitted',
];

/** A result may be a plugin's reply, so it is checked like any input. */
function readResult(reported: NodeResult): NodeResult {
  const { value, problems } = decode(nodeResultSchema, reported);
  if (problems.length === 0 && reportable.includes(value.phase)) return value;
  const reason = problems.length > 0 ? formatProblems(problems) : `"${value.phase}" is not a phase`;
  return { attempt: reported.attempt, phase: 'Error', message: `the agent's result cannot be read: ${reason}` };
}
