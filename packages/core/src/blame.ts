// A group or template that one of its members has failed says so in Argo's words, which name the member by its ID.
import type { NodeStatus } from './schema/status.ts';

export function childFailed({ id }: NodeStatus): string {
  return `child '${id}' failed`;
}

/** The ID of the node that a message blames, if it blames one. */
export function blamedId(message = ''): string | undefined {
  return /^child '([^']+)' failed/.exec(message)?.[1];
}

/** The step that such a message leads to in the end, with the message that tells its cause. */
export function failureBehind(
  blame: string | undefined,
  nodeOf: (id: string) => NodeStatus | undefined,
): NodeStatus | undefined {
  const blamedBy = (message: string | undefined): NodeStatus | undefined => nodeOf(blamedId(message) ?? '');
  const seen = new Set<NodeStatus>();
  let cause: NodeStatus | undefined;
  for (let node = blamedBy(blame); node && !seen.has(node); node = blamedBy(cause.message)) {
    seen.add(node);
    // A retried step may only say that it has no attempt left.
    const attempts = node.type === 'Retry' ? (node.children ?? []).flatMap((id) => nodeOf(id) ?? []) : [];
    cause = { ...node, message: attempts.findLast(({ nodeFlag }) => nodeFlag?.retried)?.message ?? node.message };
  }
  return cause;
}
