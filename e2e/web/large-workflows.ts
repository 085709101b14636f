import { formatTime, labels, nodeId, packNodes, type NodeStatus, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { client } from '../support/cluster.ts';

export const shapes = ['loop', 'wide', 'layered', 'chain'] as const;
export type Shape = (typeof shapes)[number];

const layerWidth = 100;

/** Stores a workflow of that many steps which has already ended, so that no pod runs. Its last step has failed. */
export function storeLarge(namespace: string, shape: Shape, count: number): Promise<Workflow> {
  const start = Date.now() - 3_600_000;
  const during = (from: number, seconds: number): object => ({
    startedAt: formatTime(start + from * 1000),
    finishedAt: formatTime(start + (from + seconds) * 1000),
  });
  const whole = { phase: 'Failed', ...during(0, count / 10 + 30), progress: `${count - 1}/${count}` } as const;
  const named = (step: string): Pick<NodeStatus, 'id' | 'name' | 'displayName' | 'boundaryID'> => ({
    id: nodeId(shape, `${shape}.${step}`),
    name: `${shape}.${step}`,
    displayName: step,
    boundaryID: shape,
  });
  const root: NodeStatus = { id: shape, name: shape, displayName: shape, type: 'DAG', templateName: 'main', ...whole };
  const group: NodeStatus = { ...named('shard'), type: 'TaskGroup', ...whole };
  const steps: NodeStatus[] = [];

  function parentsOf(index: number): NodeStatus[] {
    if (shape === 'loop') return [group];
    const layerAbove = index - (index % layerWidth) - layerWidth;
    const above = {
      wide: [],
      chain: [index - 1],
      layered: [0, 1, 2].map((shift) => layerAbove + ((index + shift) % layerWidth)),
    };
    const parents = above[shape].flatMap((each) => steps[each] ?? []);
    return parents.length > 0 ? parents : [root];
  }
  for (let index = 0; index < count; index++) {
    const step: NodeStatus = {
      ...named(shape === 'loop' ? `shard(${index}:${index})` : `task-${index}`),
      type: 'Pod',
      templateName: 'work',
      phase: index === count - 1 ? 'Failed' : 'Succeeded',
      ...during(index / 10, 10 + (index % 20)),
    };
    for (const parent of parentsOf(index)) (parent.children ??= []).push(step.id);
    steps.push(step);
  }
  if (shape === 'loop') root.children = [group.id];

  const nodes = [root, ...(shape === 'loop' ? [group] : []), ...steps];
  const { workflow } = packNodes({
    metadata: { namespace, name: shape, labels: { [labels.completed]: 'true', [labels.phase]: 'Failed' } },
    spec: { entrypoint: 'work', templates: [{ name: 'work', container: { image: 'busybox', command: ['true'] } }] },
    status: { ...whole, nodes: Object.fromEntries(nodes.map((node) => [node.id, node])) },
  });
  return client.create(resources.workflows, workflow);
}
