import { isFailure, isFinished, type NodeStatus, type Workflow, type WorkflowRequest } from '@tiphys/core';
import { allNodesOf } from '../cluster/chunks.ts';
import type { Random } from '../random.ts';
import { revisionAnnotation, type Plan } from '../scenario/plan.ts';

/** A retry, skip or stop that somebody might ask for who sees the workflow as it is. It may well be refused. */
export function someRepair(random: Random, plan: Plan, { status }: Workflow): WorkflowRequest {
  const nodes = Object.values(allNodesOf(status));
  const among = (isFit: (node: NodeStatus) => boolean): string => {
    const node = random.pick(nodes.filter(isFit));
    const step = random.pick([...plan.steps.keys()]);
    return node && random.chance(0.7) ? `id=${node.id}` : `step=${step}`;
  };
  const failed = ({ phase }: NodeStatus): boolean => isFailure(phase);
  const open = ({ phase }: NodeStatus): boolean => !isFinished(phase);
  const refreshTemplates = random.maybe(plan.hasTemplate ? 0.6 : 0.05, () => true);
  const parameters = random.maybe(0.1, (): string[] => [
    random.pick(['mode=1', 'items=[3,2]', 'items=[]', 'in=7']) ?? '',
  ]);
  const retry = { refreshTemplates, parameters };
  const skip = (nodeFieldSelector: string): WorkflowRequest => ({
    kind: 'skip',
    options: { nodeFieldSelector, outputParameters: random.pick([undefined, '{"out": 5}', '{"result": 5}']) },
  });
  const choices: (() => WorkflowRequest)[] = [
    () => ({ kind: 'retry', options: retry }),
    () => ({ kind: 'retry', options: retry }),
    () => ({ kind: 'retry', options: { ...retry, nodeFieldSelector: among(failed) } }),
    () => ({ kind: 'retry', options: { ...retry, nodeFieldSelector: among(() => true), restartSuccessful: true } }),
    () => skip(among(failed)),
    () => skip(among(open)),
    () => ({ kind: 'stop', options: { nodeFieldSelector: among(open), running: true } }),
  ];
  return random.pick(choices)?.() ?? { kind: 'retry', options: {} };
}

/** The spec of the plan's WorkflowTemplate after this many edits. */
export function templateSpecOf({ workflow }: Plan, revision: number): Workflow['spec'] {
  const templates = workflow.spec.templates?.map(({ metadata, ...template }) => ({
    ...template,
    metadata: { annotations: { ...metadata?.annotations, [revisionAnnotation]: String(revision) } },
  }));
  return { templates };
}
