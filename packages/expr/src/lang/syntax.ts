import type { Datum } from '../data/datum.ts';

/** `at` is the offset that an error in this node points to. */
export type Node = { readonly at: number } & (
  | { kind: 'literal'; value: Datum }
  | { kind: 'variable'; name: string }
  /** A name bound by `let`, or `#`, `#index` or `#acc`. */
  | { kind: 'local'; name: string }
  | { kind: 'list'; items: Node[] }
  | { kind: 'map'; entries: [key: Node, value: Node][] }
  | { kind: 'member'; target: Node; key: Node; optional: boolean }
  | { kind: 'method'; target: Node; name: string; args: Node[]; optional: boolean }
  | { kind: 'slice'; target: Node; from: Node | undefined; to: Node | undefined }
  /** The reach of a `?.`: where a nil that it meets comes out. */
  | { kind: 'chain'; body: Node }
  | { kind: 'call'; name: string; args: Node[] }
  | { kind: 'unary'; operator: string; operand: Node }
  | { kind: 'binary'; operator: string; left: Node; right: Node }
  | { kind: 'conditional'; test: Node; whenTrue: Node; whenFalse: Node }
  | { kind: 'let'; name: string; value: Node; body: Node }
  | { kind: 'sequence'; items: Node[] }
);

export type NodeOf<Kind extends Node['kind']> = Extract<Node, { kind: Kind }>;

export function childrenOf(node: Node): Node[] {
  switch (node.kind) {
    case 'literal':
    case 'variable':
    case 'local':
      return [];
    case 'list':
    case 'sequence':
      return node.items;
    case 'map':
      return node.entries.flat();
    case 'member':
      return [node.target, node.key];
    case 'method':
      return [node.target, ...node.args];
    case 'slice':
      return [node.target, node.from, node.to].filter((child) => child !== undefined);
    case 'chain':
      return [node.body];
    case 'call':
      return node.args;
    case 'unary':
      return [node.operand];
    case 'binary':
      return [node.left, node.right];
    case 'conditional':
      return [node.test, node.whenTrue, node.whenFalse];
    case 'let':
      return [node.value, node.body];
  }
}
