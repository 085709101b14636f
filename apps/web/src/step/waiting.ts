import { isFinished, templateOfNode, type NodeStatus, type Workflow } from '@tiphys/core';

export interface Wait {
  title: string;
  /** What would end the wait. */
  advice: string;
}

/** The first whose pattern matches the message holds. Kubernetes and the controller write these messages. */
const causes: [RegExp, Wait][] = [
  [/^Waiting for .* lock\./, { title: 'Waiting for a lock', advice: 'It goes on when a holder of the lock ends.' }],
  [
    /^(Waiting for another step to end|Workflow processing has been postponed)/,
    { title: 'Held by parallelism', advice: 'As many as may run at once are running. It goes on when one ends.' },
  ],
  [/^Waiting at a breakpoint/, { title: 'At a breakpoint', advice: 'Look at its inputs, and resume it.' }],
  [/^Backoff for/, { title: 'Backing off', advice: 'The last attempt failed. The next starts after this pause.' }],
  [
    /^(waiting for the agent's pod: )?(Unschedulable|SchedulingGated)/,
    {
      title: 'Waiting for a node',
      advice: "No node can take its pod. Check the pod's requests, selector and volumes.",
    },
  ],
  [
    /^(waiting for the agent's pod: )?(ErrImage|ImagePull|InvalidImageName|ImageInspect|RegistryUnavailable)/,
    {
      title: 'Waiting for its image',
      advice: "The image cannot be pulled. Check its name and the pod's pull secrets.",
    },
  ],
  [/exceeded quota/, { title: 'Waiting for quota', advice: "It starts when the namespace's quota has room." }],
];

type Waiter = Partial<Pick<NodeStatus, 'type' | 'message' | 'synchronizationStatus'>> & {
  phase?: NodeStatus['phase'] | '';
};

/** Why a step, or a whole workflow, is not making progress. */
export function waitOf({ type, phase, message = '', synchronizationStatus }: Waiter): Wait | undefined {
  if (isFinished(phase)) return undefined;
  const cause = causes.find(([pattern]) => pattern.test(message))?.[1];
  if (cause) return cause;
  if (type === 'Suspend' && phase === 'Running') {
    return { title: 'Suspended', advice: 'It waits to be resumed, or for its duration if it has one.' };
  }
  if (synchronizationStatus?.waiting)
    return { title: 'Waiting for its turn', advice: 'A retry has put it back in line.' };
  if (phase !== 'Pending' || type !== 'Pod') return undefined;
  return { title: 'Starting', advice: 'Its pod is being created, scheduled or pulled. Its events say more.' };
}

/** Steps that a parallelism limit holds back have no node yet, so the template that they belong to tells of them. */
export function limitReachedBy(workflow: Workflow, node: NodeStatus): Wait | undefined {
  if (isFinished(node.phase)) return undefined;
  const { spec, status, metadata } = workflow;
  const nodes = status?.nodes ?? {};
  const active = Object.values(nodes).filter(({ phase, daemoned }) => !isFinished(phase) && !daemoned);
  const takesSlot = ({ type, nodeFlag, boundaryID }: NodeStatus): boolean =>
    boundaryID === node.id && !type.endsWith('Group') && type !== 'Suspend' && !nodeFlag?.retried;
  const overall =
    node.id === metadata.name ? (spec.parallelism ?? status?.storedWorkflowTemplateSpec?.parallelism) : undefined;
  const limits = [
    {
      owner: 'template',
      limit: templateOfNode(workflow, nodes, node)?.parallelism,
      used: active.filter(takesSlot).length,
    },
    { owner: 'workflow', limit: overall, used: active.filter(({ type }) => type === 'Pod').length },
  ];
  const reached = limits.find(({ limit, used }) => limit && used >= limit);
  return (
    reached && {
      title: 'Held by parallelism',
      advice: `The ${reached.owner}'s parallelism is ${reached.limit}. Any further step appears when a running one ends.`,
    }
  );
}
