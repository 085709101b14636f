import { type Artifact, isFailure, type NodeStatus } from '@tiphys/core';
import { isExitHandler, isPlainGroup, isTemplateCall, lineageOf, type Fold, type Structure } from './structure.ts';

export interface ArtifactBox {
  kind: 'artifact';
  id: string;
  artifact: Artifact;
  /** The step that made it or, if none did, the first that reads it. */
  node: NodeStatus;
  side: 'inputs' | 'outputs';
}

export type Box =
  | { kind: 'step'; id: string; node: NodeStatus }
  | { kind: 'fold'; id: string; fold: Fold; hidden: NodeStatus[] }
  | ArtifactBox
  /** Where many steps lead to many, which would otherwise take an edge for each pair. */
  | { kind: 'junction'; id: string };

/** The graph as it is drawn. */
export interface Picture {
  boxes: Map<string, Box>;
  next: Map<string, Set<string>>;
  /** The box that stands for each node. */
  boxOf: Map<string, string>;
}

export interface Folding {
  unfolded: ReadonlySet<string>;
  /** A node that is shown even if it lies in a fold. */
  chosenId?: string;
}

/** A failure is what people come to see, so the first few stand beside their fold. */
const failuresShown = 3;

export function pictureOf(structure: Structure, { unfolded, chosenId }: Folding): Picture {
  const { nodes, holders, folds } = structure;
  const failures = [...new Set(folds.values())].flatMap(({ members }) =>
    members.filter(({ phase }) => isFailure(phase)).slice(0, failuresShown),
  );
  const shown = new Set([...failures, ...lineageOf(structure, chosenId)]);
  const boxes = new Map<string, Box>();

  const boxOf = new Map<string, string>();
  function boxFor(node: NodeStatus): Box {
    const outer = boxes.get(boxOf.get(holders.get(node.id)?.id ?? '') ?? '');
    // An attempt is drawn as its step, unless it has steps of its own.
    if (outer && (outer.kind === 'fold' || (node.nodeFlag?.retried && !isTemplateCall(node) && isRetry(outer))))
      return outer;
    const fold = folds.get(node.id);
    if (fold && !unfolded.has(fold.id) && !shown.has(node)) {
      return (
        boxes.get(fold.id) ?? {
          kind: 'fold',
          id: fold.id,
          fold,
          hidden: fold.members.filter((each) => !shown.has(each)),
        }
      );
    }
    return isPlainGroup(nodes, node) ? { kind: 'junction', id: node.id } : { kind: 'step', id: node.id, node };
  }
  for (const node of nodes.values()) {
    const box = boxFor(node);
    boxes.set(box.id, box);
    boxOf.set(node.id, box.id);
  }

  const edges = new Edges(boxes.keys());
  for (const { id, children = [] } of nodes.values())
    for (const child of children) edges.add(boxOf.get(id), boxOf.get(child));
  for (const { id, kind } of boxes.values()) if (kind === 'junction' && edges.bypass(id)) boxes.delete(id);
  edges.putAfterAll(nodes.values().find(isExitHandler)?.id);
  return { boxes, next: edges.next, boxOf };
}

function isRetry(box: Box): boolean {
  return box.kind === 'step' && box.node.type === 'Retry';
}

class Edges {
  readonly next = new Map<string, Set<string>>();
  readonly #previous = new Map<string, Set<string>>();

  constructor(ids: Iterable<string>) {
    for (const id of ids) {
      this.next.set(id, new Set());
      this.#previous.set(id, new Set());
    }
  }

  add(from = '', to = ''): void {
    if (from === to || !this.next.has(from) || !this.next.has(to)) return;
    this.next.get(from)?.add(to);
    this.#previous.get(to)?.add(from);
  }

  /** Takes a box out and joins its neighbours, unless that would multiply the edges. */
  bypass(id: string): boolean {
    const [before = new Set<string>(), after = new Set<string>()] = [this.#previous.get(id), this.next.get(id)];
    if (before.size > 1 && after.size > 1) return false;
    for (const from of before) this.next.get(from)?.delete(id);
    for (const to of after) this.#previous.get(to)?.delete(id);
    for (const from of before) for (const to of after) this.add(from, to);
    return this.next.delete(id);
  }

  /** The workflow's exit handler has no edge of its own. */
  putAfterAll(id: string | undefined): void {
    if (id === undefined || this.#previous.get(id)?.size) return;
    const own = new Set([id]);
    for (const each of own) for (const later of this.next.get(each) ?? []) own.add(later);
    for (const [last, after] of this.next) if (after.size === 0 && !own.has(last)) this.add(last, id);
  }
}
