import { own, type Nodes, type NodeStatus } from '@tiphys/core';

/** The step that a message such as `child 'ID' failed` leads to in the end. The ID alone tells a reader nothing. */
export function failureBehind(blame: string | undefined, nodes: Nodes | undefined): NodeStatus | undefined {
  const blamedBy = (text = ''): NodeStatus | undefined => own(nodes, /^child '([^']+)' failed$/.exec(text)?.[1] ?? '');
  const chain = new Set<NodeStatus>();
  for (let node = blamedBy(blame); node && !chain.has(node); node = blamedBy(node.message)) chain.add(node);
  const cause = [...chain].at(-1);
  // A retried step only says that it has no attempt left.
  const attempts = cause?.type === 'Retry' ? (cause.children ?? []).flatMap((id) => own(nodes, id) ?? []) : [];
  const message = attempts.findLast(({ nodeFlag }) => nodeFlag?.retried)?.message;
  return cause && { ...cause, message: message ?? cause.message };
}
