// A resource step runs in the agent, and has no pod. Its log goes by the name that its pod has in Argo.
import { labels, podName, templateOfNode, type NodeStatus, type Pod, type Workflow } from '@tiphys/core';
import { withNodes } from '../workflows/find.ts';

export const isAgent = (pod: Pod): boolean => pod.metadata.labels?.[labels.component] === 'agent';

/** The workflow's resource steps, by their pods' names. */
export function resourceSteps(workflow: Workflow): Map<string, NodeStatus> {
  const nodes = withNodes(workflow).status?.nodes ?? {};
  const inAgent = Object.values(nodes).filter(
    (node) =>
      ['Plugin', 'HTTP', 'ResourceMonitor'].includes(node.type) && templateOfNode(workflow, nodes, node)?.resource,
  );
  return new Map(inAgent.map((node) => [podName(workflow, node), node]));
}

/** The step that a line of the agent's log is about, in either log format. */
export function nodeIdIn(line: string): string | undefined {
  return /\bnodeId"?[:=]"?([\w.-]+)/.exec(line)?.[1];
}

/** What is left of a step's log once its agent has gone, unless it was archived. */
export function summaryOf({ finishedAt, phase, message }: NodeStatus): string {
  return `${finishedAt} ${phase}${message ? `: ${message}` : ''}`;
}
