import {
  annotations,
  exitHandlerName,
  isChunk,
  labels,
  nodeId,
  nodesOf,
  requestKeys,
  requestKinds,
  withParameters,
  type NodeStatus,
  type Workflow,
  type WorkflowSpec,
  type WorkflowStatus,
} from '@tiphys/core';
import { isReused, isWork } from './graph/edges.ts';
import { messageFor, stateOf } from './graph/node-state.ts';
import { hasStarted } from './rules/failure.ts';
import { withFieldsRestored } from './requests/dropped-fields.ts';

export interface ResubmitOptions {
  /** `name=value` texts. */
  parameters?: readonly string[];
  /** Keeps the steps that succeeded. Node IDs depend on the workflow's name, so that is fixed beforehand. */
  memoized?: { nameSuffix: string };
}

/** Kubernetes cuts a `generateName` to this, and adds five characters. */
const longestPrefix = 58;

const identities = [labels.creator, labels.actor].flatMap((key) => [key, `${key}-email`, `${key}-preferred-username`]);
/** Labels and annotations that tell of one run, or ask something of it. */
const ofOneRun = new Set<string>([
  labels.phase,
  labels.completed,
  labels.archivingStatus,
  labels.action,
  labels.bucket,
  labels.awaitingApproval,
  annotations.waits,
  annotations.retriedFrom,
  annotations.run,
  annotations.repair,
  annotations.history,
  annotations.endedSuspended,
  annotations.extensions,
  annotations.notices,
  annotations.notified,
  ...identities,
  ...requestKinds.flatMap((kind) => Object.values(requestKeys(kind))),
]);

/** A new workflow that does what this one was asked to do. */
export function resubmit(given: Workflow, { parameters = [], memoized }: ResubmitOptions = {}): Workflow {
  // The stock CLI may have dropped some, and the controller not have put them back yet.
  const original = withFieldsRestored(given);
  const { name = '', generateName = `${name}-`, namespace, ownerReferences } = original.metadata;
  const workflow: Workflow = {
    apiVersion: original.apiVersion,
    kind: original.kind,
    metadata: {
      namespace,
      generateName,
      labels: { ...lasting(original.metadata.labels), [labels.resubmittedFrom]: name },
      annotations: lasting(original.metadata.annotations),
      ownerReferences,
    },
    spec: withParameters(runnable(original), parameters),
  };
  if (!memoized) return workflow;
  const newName = generateName.slice(0, longestPrefix) + memoized.nameSuffix;
  return { ...workflow, metadata: { ...workflow.metadata, name: newName }, status: carryOver(original, newName) };
}

function lasting(entries: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(entries).filter(([key]) => !ofOneRun.has(key)));
}

/** Older clients terminate a workflow by setting its deadline to 0. */
function runnable({ spec: written, status }: Workflow): WorkflowSpec {
  const { shutdown: _shutdown, activeDeadlineSeconds, ...spec } = written;
  // One that was submitted suspended has started no step, so this was asked of that run alone.
  if (spec.suspend && Object.values(nodesOf(status)).some(isBegunStep)) delete spec.suspend;
  return activeDeadlineSeconds ? { ...spec, activeDeadlineSeconds } : spec;
}

function isBegunStep(node: NodeStatus): boolean {
  return (isChunk(node) || (isWork(node) && hasStarted(node))) && !node.name.includes('.onExit');
}

function carryOver({ metadata: { name: oldName = '' }, status = {} }: Workflow, newName: string): WorkflowStatus {
  const renamed = (text: string): string => newName + text.slice(oldName.length);
  const rescoped = (key: string): string =>
    `${key}/`.startsWith(`local/${oldName}/`) ? `local/${renamed(key.slice('local/'.length))}` : key;
  const carried = Object.values(nodesOf(status)).filter(({ name }) => !name.startsWith(exitHandlerName(oldName)));
  const ids = new Map(carried.map(({ id, name }) => [id, nodeId(newName, renamed(name))]));
  const newIds = (old: string[] | undefined): string[] | undefined => old?.flatMap((id) => ids.get(id) ?? []);

  const entries = carried.map((node): [string, NodeStatus] => {
    const id = ids.get(node.id) ?? '';
    const moved = {
      ...(isKept(node) ? asKept(node) : asPending(node)),
      id,
      name: renamed(node.name),
      displayName: node.displayName === node.name ? renamed(node.name) : node.displayName,
      templateScope: node.templateScope && rescoped(node.templateScope),
      boundaryID: ids.get(node.boundaryID ?? ''),
      children: newIds(node.children),
      outboundNodes: newIds(node.outboundNodes),
    };
    return [id, moved];
  });
  const { storedTemplates, artifactRepositoryRef } = status;
  return {
    nodes: Object.fromEntries(entries),
    storedTemplates:
      storedTemplates &&
      Object.fromEntries(Object.entries(storedTemplates).map(([key, value]) => [rescoped(key), value])),
    // The artifacts of the kept steps lie in the same repository.
    artifactRepositoryRef,
    conditions: [{ type: 'Completed', status: 'False' }],
  };
}

const doingWork = new Set(['Pod', 'HTTP', 'Plugin', 'ResourceMonitor']);

function isKept(node: NodeStatus): boolean {
  const wasSkipped = node.type === 'Skipped' && stateOf(node)?.is === 'skippedByRequest';
  return isReused(node) || wasSkipped || (doingWork.has(node.type) && node.phase === 'Succeeded');
}

function asKept(node: NodeStatus): NodeStatus {
  if (isReused(node)) return node;
  const { resourcesDuration: _, ...rest } = node;
  return { ...rest, type: 'Skipped', phase: 'Skipped', message: messageFor({ is: 'reused', originalId: node.id }) };
}

/** The controller reads of such a node only where it stands: see `reusableSteps`. */
function asPending({ id, name, type, templateName, templateRef, nodeFlag }: NodeStatus): NodeStatus {
  return { id, name, type, templateName, templateRef, nodeFlag, phase: 'Pending' };
}
