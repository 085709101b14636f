import { isFinished, isSuccess, type Nodes, type NodeStatus } from '@tiphys/core';
import { isWork, type NodeMap } from './edges.ts';

class Tally {
  done = 0;
  total = 0;
  resources: Record<string, number> | undefined;

  add({ done, total, resources }: Tally): void {
    this.done += done;
    this.total += total;
    for (const name in resources) {
      this.resources ??= {};
      this.resources[name] = (this.resources[name] ?? 0) + (resources[name] ?? 0);
    }
  }

  get progress(): string {
    return `${this.done}/${this.total}`;
  }
}

interface Vertex {
  node: NodeStatus;
  own: Tally | undefined;
  next: Vertex[];
  visitedFrom?: Vertex;
}

export interface Rollup {
  /** Copies of the nodes, so that the engine can go on while they are written. */
  nodes: Nodes;
  progress: string;
  resourcesDuration: Record<string, number> | undefined;
  podRunning: boolean;
}

/** Sums progress and resource use. As in Argo, a node that does no work itself counts all that it leads to. */
export function rollUp(nodes: NodeMap): Rollup {
  const vertices = new Map<string, Vertex>();
  const whole = new Tally();
  let podRunning = false;
  for (const node of nodes.values()) {
    const own = isWork(node) ? tallyOf(node) : undefined;
    if (own) whole.add(own);
    podRunning ||= node.type === 'Pod' && node.phase === 'Running';
    const copy = { ...node, progress: own?.progress, children: node.children?.slice() };
    vertices.set(node.id, { node: copy, own, next: [] });
  }
  for (const vertex of vertices.values()) {
    if (vertex.node.children) vertex.next = vertex.node.children.flatMap((id) => vertices.get(id) ?? []);
  }
  for (const vertex of vertices.values()) {
    if (vertex.own) continue;
    const reached = tallyFrom(vertex);
    vertex.node.progress = reached.total > 0 ? reached.progress : undefined;
    vertex.node.resourcesDuration = isFinished(vertex.node.phase) ? reached.resources : undefined;
  }
  return {
    nodes: Object.fromEntries(Array.from(vertices, ([id, { node }]) => [id, node])),
    progress: whole.progress,
    resourcesDuration: whole.resources,
    podRunning,
  };
}

/** Success fills a node's progress, whoever ended the node: the stock CLI's `resume` leaves it as it was. */
function tallyOf({ phase, progress = '0/1', resourcesDuration }: NodeStatus): Tally {
  const [done, total] = progress.split('/');
  return Object.assign(new Tally(), {
    done: Number(isSuccess(phase) ? total : done) || 0,
    total: Number(total) || 0,
    resources: resourcesDuration,
  });
}

function tallyFrom(start: Vertex): Tally {
  const tally = new Tally();
  const pending = [start];
  for (let vertex = pending.pop(); vertex; vertex = pending.pop()) {
    if (vertex.own) tally.add(vertex.own);
    for (const next of vertex.next) {
      if (next.visitedFrom === start) continue;
      next.visitedFrom = start;
      pending.push(next);
    }
  }
  return tally;
}
