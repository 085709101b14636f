import { own, type Nodes, type NodeStatus } from '@tiphys/core';

/** The step that a message such as `child 'ID' failed` leads to in the end. The ID alone tells a reader nothing. */
export function failureBehind(message: string | undefined, nodes: Nodes | undefined): NodeStatus | undefined {
  const blamedBy = (text = ''): NodeStatus | undefined => own(nodes, /^child '([^']+)' failed$/.exec(text)?.[1] ?? '');
  const chain = new Set<NodeStatus>();
  for (let node = blamedBy(message); node && !chain.has(node); node = blamedBy(node.message)) chain.add(node);
  return [...chain].at(-1);
}
