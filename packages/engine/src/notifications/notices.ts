import {
  annotations,
  awaitsApproval,
  failureBehind,
  formatTime,
  holdOf,
  isFailure,
  isFinished,
  labels,
  nameHash,
  noticesOf,
  own,
  parseTime,
  runNumber,
  subscriptionOf,
  subscriptionsAmong,
  type Nodes,
  type NodeStatus,
  type Notice,
  type Workflow,
} from '@tiphys/core';
import { privateValue } from '../restrictions/private-annotations.ts';
import { readableNodes } from '../restrictions/seal.ts';

/** Something that is so now, and is told once. */
interface Occasion extends Pick<Notice, 'event' | 'trigger'> {
  /** The step to name, worked out only when it is told. */
  step: () => NodeStatus | undefined;
  message?: string;
}

/** A workflow that ended earlier is only being tidied up, and was subscribed to too late. */
const longestDelayMs = 24 * 60 * 60_000;
/** Further steps that wait are told of as these end. */
const mostWaiting = 20;
const mostRecipients = 10;
/** All annotations of an object share 256 KiB. */
const longestNotices = 48 * 1024;
const longestText = 500;

/** The workflow as it is to be stored, with a notice for each subscriber to what has newly happened. */
export function withNotices(workflow: Workflow, now: number): Workflow {
  const { metadata, status } = workflow;
  const subscriptions = subscriptionsAmong(metadata.annotations);
  if (subscriptions.length === 0) return workflow;
  const told = new Set(privateValue(workflow, annotations.notified)?.split(',').filter(Boolean));
  const occasions = occasionsOf(workflow, now);
  const fresh = occasions.filter(({ event }) => !told.has(event));
  if (fresh.length === 0) return workflow;

  const due = noticesOf(workflow);
  for (const { event, trigger, message, step } of fresh) {
    const common = {
      event,
      trigger,
      phase: status?.phase ?? '',
      time: formatTime(now),
      message: cut(message),
      step: stepOf(step()),
    };
    const added = recipientsOf(subscriptions, trigger).map((recipient) => ({ ...common, ...recipient }));
    // There is room again once the notifier has taken the others, and a workflow that waits is written again.
    if (trigger === 'on-waiting' && JSON.stringify([due, added]).length > longestNotices) break;
    due.push(...added);
    told.add(event);
  }
  const marks = {
    [annotations.notified]: `${metadata.uid}/${occasions.flatMap(({ event }) => (told.has(event) ? event : [])).join()}`,
    ...(due.length > 0 && { [annotations.notices]: JSON.stringify({ uid: metadata.uid, due }) }),
  };
  return { ...workflow, metadata: { ...metadata, annotations: { ...metadata.annotations, ...marks } } };
}

function occasionsOf(workflow: Workflow, now: number): Occasion[] {
  const { phase, message, finishedAt } = workflow.status ?? {};
  const run = runNumber(workflow);
  const step = (): NodeStatus | undefined => failedStep(workflow);
  if (isFinished(phase)) {
    if (now - (parseTime(finishedAt) ?? now) > longestDelayMs) return [];
    const event = `end-${run}`;
    return [
      phase === 'Succeeded'
        ? { event, trigger: 'on-succeeded', step: () => undefined }
        : { event, trigger: 'on-failed', message, step },
    ];
  }
  const hold = holdOf(workflow.status);
  const held: Occasion[] = hold ? [{ event: `hold-${run}`, trigger: 'on-waiting', message: hold.message, step }] : [];
  if (workflow.metadata.labels?.[labels.awaitingApproval] === undefined) return held;
  const nodes = readableNodes(workflow.status);
  const waiting = Object.values(nodes).filter((node) => awaitsApproval(workflow, nodes, node));
  const order = ({ startedAt, id }: NodeStatus): string => `${startedAt} ${id}`;
  const first = waiting.sort((a, b) => (order(a) < order(b) ? -1 : 1)).slice(0, mostWaiting);
  // A step at a breakpoint may go on to wait as a suspend step.
  const eventOf = (node: NodeStatus): string => `wait-${nameHash(`${order(node)} ${node.phase}`)}`;
  return [
    ...held,
    ...first.map((node): Occasion => ({ event: eventOf(node), trigger: 'on-waiting', step: () => node })),
  ];
}

/** The step that the failure began with. The entry point may be that step, or the exit handler. */
function failedStep({ metadata: { name = '' }, status }: Workflow): NodeStatus | undefined {
  const nodes: Nodes = readableNodes(status);
  const tops = Object.values(nodes).filter(
    (node) => [name, `${name}.onExit`].includes(node.name) && isFailure(node.phase),
  );
  const top = tops.find((node) => node.name === name) ?? tops[0];
  const blame = top?.message ?? holdOf(status)?.message?.replace(/^.*?(?=child ')/, '');
  return failureBehind(blame, (id) => own(nodes, id)) ?? top;
}

function recipientsOf(
  subscriptions: readonly [string, string][],
  trigger: string,
): Pick<Notice, 'service' | 'recipient'>[] {
  const all = subscriptions.flatMap(([key, recipients]) => {
    const { service, trigger: wanted = trigger } = subscriptionOf(key);
    const named = recipients
      .split(';')
      .map((each) => each.trim().slice(0, 200))
      .filter(Boolean);
    return wanted === trigger
      ? (named.length > 0 ? named : [undefined]).map((recipient) => ({ service, recipient }))
      : [];
  });
  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()].slice(0, mostRecipients);
}

function stepOf(node: NodeStatus | undefined): Notice['step'] {
  return node && { id: node.id, name: cut(node.displayName ?? node.name) ?? '', message: cut(node.message) };
}

function cut(text: string | undefined): string | undefined {
  return text?.slice(0, longestText).toWellFormed();
}
