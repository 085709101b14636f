import { isChunk, isFinished, isSuccess, type Nodes, type NodeStatus } from '@tiphys/core';
import Heap from 'tinyqueue';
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

export type Sums = Pick<NodeStatus, 'progress' | 'resourcesDuration'>;

export function withSums(node: NodeStatus, sums: Sums): NodeStatus {
  return { ...node, ...sums, children: node.children?.slice() };
}

interface Vertex {
  node: NodeStatus;
  sums: Sums;
  own: Tally | undefined;
  next: Vertex[];
  /** Its place in an order in which every edge leads forward. */
  rank: number;
  edgesIn: number;
  /** The sum of all that it leads to, once that is known. */
  reached?: Tally;
  queuedFrom?: Vertex;
}

export interface Rollup {
  /** Copies of the nodes, so that the engine can go on while they are written. */
  nodes: Nodes;
  progress: string;
  resourcesDuration: Record<string, number> | undefined;
  podRunning: boolean;
}

/** Sums progress and resource use. As in Argo, a node that does no work itself counts all that it leads to. */
export function rollUp(nodes: NodeMap, copy = withSums): Rollup {
  const vertices = new Map<string, Vertex>();
  const whole = new Tally();
  let podRunning = false;
  for (const node of nodes.values()) {
    const own = isWork(node) || isChunk(node) ? tallyOf(node) : undefined;
    if (own) whole.add(own);
    podRunning ||= node.type === 'Pod' && node.phase === 'Running';
    const sums = { progress: own?.progress, resourcesDuration: node.resourcesDuration };
    vertices.set(node.id, { node, sums, own, next: [], rank: 0, edgesIn: 0 });
  }
  for (const vertex of vertices.values()) {
    if (vertex.node.children) vertex.next = vertex.node.children.flatMap((id) => vertices.get(id) ?? []);
  }
  for (const vertex of ranked([...vertices.values()]).reverse()) {
    if (vertex.own) continue;
    const reached = (vertex.reached = tallyFrom(vertex));
    vertex.sums.progress = reached.total > 0 ? reached.progress : undefined;
    vertex.sums.resourcesDuration = isFinished(vertex.node.phase) ? reached.resources : undefined;
  }
  return {
    nodes: Object.fromEntries(Array.from(vertices, ([id, { node, sums }]) => [id, copy(node, sums)])),
    progress: whole.progress,
    resourcesDuration: whole.resources,
    podRunning,
  };
}

/** Success fills a step's progress, whoever ended it: the stock CLI's `resume` leaves it as it was. */
function tallyOf(node: NodeStatus): Tally {
  const { phase, progress = '0/1', resourcesDuration } = node;
  const [done, total] = progress.split('/');
  return Object.assign(new Tally(), {
    done: Number(isSuccess(phase) && isWork(node) ? total : done) || 0,
    total: Number(total) || 0,
    resources: resourcesDuration,
  });
}

function ranked(vertices: readonly Vertex[]): Vertex[] {
  for (const vertex of vertices) for (const next of vertex.next) next.edgesIn++;
  const order = vertices.filter(({ edgesIn }) => edgesIn === 0);
  for (const [rank, vertex] of order.entries()) {
    vertex.rank = rank;
    for (const next of vertex.next) if (--next.edgesIn === 0) order.push(next);
  }
  return order;
}

/** Walks in rank order. Where all paths meet in a vertex whose sum is known, it stops, so a long chain stays linear. */
function tallyFrom(start: Vertex): Tally {
  const tally = new Tally();
  const frontier = new Heap([start], (a, b) => a.rank - b.rank);
  for (let vertex = frontier.pop(); vertex; vertex = frontier.pop()) {
    if (vertex.reached && frontier.length === 0) {
      tally.add(vertex.reached);
      break;
    }
    if (vertex.own) tally.add(vertex.own);
    for (const next of vertex.next) {
      if (next.queuedFrom === start) continue;
      next.queuedFrom = start;
      frontier.push(next);
    }
  }
  return tally;
}
