import { isChunk, type Nodes, type NodeStatus } from '@tiphys/core';

/** Steps that can be shown as one: the members of a large loop, or many that run side by side. */
export interface Fold {
  id: string;
  label: string;
  members: NodeStatus[];
}

/** What a status does not say directly: its `children` only mean "runs next". */
export interface Structure {
  /** By ID, in the order in which they run. */
  nodes: ReadonlyMap<string, NodeStatus>;
  /** By a node's ID: the template, retried step or pod that it lies in, or the step whose hook it is. */
  holders: ReadonlyMap<string, NodeStatus>;
  /** By a fold's own ID, and by that of each member. */
  folds: ReadonlyMap<string, Fold>;
}

const largestOpenLoop = 8;
const largestOpenRow = 24;

export function isGroup({ type }: NodeStatus): boolean {
  return type === 'StepGroup' || type === 'TaskGroup';
}

export function isTemplateCall({ type }: NodeStatus): boolean {
  return type === 'Steps' || type === 'DAG';
}

export function isExitHandler({ name, boundaryID }: NodeStatus): boolean {
  return !boundaryID && name.endsWith('.onExit');
}

export function nameOf(node: NodeStatus): string {
  // Its stored name is the workflow's, with an ending that a box would cut off.
  if (isExitHandler(node)) return 'Exit handler';
  return node.displayName ?? node.name;
}

export function childrenOf(nodes: Structure['nodes'], node: NodeStatus): NodeStatus[] {
  return (node.children ?? []).flatMap((id) => nodes.get(id) ?? []);
}

export function attemptsOf(nodes: Structure['nodes'], node: NodeStatus): NodeStatus[] {
  return node.type === 'Retry' ? childrenOf(nodes, node).filter(({ name }) => name.startsWith(`${node.name}(`)) : [];
}

/** Groups only give the graph its shape, but one that is empty or could not be expanded has something to tell. */
export function isPlainGroup(nodes: Structure['nodes'], node: NodeStatus): boolean {
  if (!isGroup(node)) return false;
  const hasMembers = node.children?.some((id) => nodes.get(id)?.name.startsWith(node.name)) ?? false;
  return hasMembers || (node.type === 'StepGroup' && node.phase !== 'Error');
}

/** The node and all that hold it, from the inside out. */
export function lineageOf({ nodes, holders }: Structure, id: string | undefined): NodeStatus[] {
  const lineage = [];
  for (let node = nodes.get(id ?? ''); node; node = holders.get(node.id)) lineage.push(node);
  return lineage;
}

export function structureOf(stored: Nodes = {}): Structure {
  const parents = new Map<string, string[]>(Object.values(stored).map(({ id }) => [id, []]));
  for (const { id, children = [] } of Object.values(stored)) for (const child of children) parents.get(child)?.push(id);
  const nodes = inRunningOrder(Object.values(stored), parents);
  return { nodes, holders: holdersIn(nodes), folds: foldsIn(nodes, parents) };
}

function inRunningOrder(all: NodeStatus[], parents: ReadonlyMap<string, string[]>): Map<string, NodeStatus> {
  const byId = new Map(all.map((node) => [node.id, node]));
  const parentsLeft = new Map(Array.from(parents, ([id, { length }]) => [id, length]));
  // The entrypoint has the shortest name. The exit handler has no parent either.
  const starts = all.filter(({ id }) => parentsLeft.get(id) === 0).sort((a, b) => a.name.length - b.name.length);
  const ordered: NodeStatus[] = [];
  for (const start of starts) {
    const reached = [start];
    for (const node of reached) {
      ordered.push(node);
      for (const child of childrenOf(byId, node)) {
        const left = (parentsLeft.get(child.id) ?? 0) - 1;
        parentsLeft.set(child.id, left);
        if (left === 0) reached.push(child);
      }
    }
  }
  // Those of a corrupt status that lie on a cycle come last.
  return new Map([...ordered, ...all].map((node) => [node.id, node]));
}

/** Only an earlier node can be a holder, so the result is a tree whatever the status holds. */
function holdersIn(nodes: Structure['nodes']): Map<string, NodeStatus> {
  const holders = new Map<string, NodeStatus>();
  const earlier = new Map<string, NodeStatus>();
  for (const node of nodes.values()) {
    const suffix = node.nodeFlag?.retried ? /\(\d{1,9}\)$/ : /\.(onExit|hooks\.[^.()]{1,128})$/;
    const holder =
      earlier.get(node.name.replace(suffix, '')) ?? earlier.get(nodes.get(node.boundaryID ?? '')?.name ?? '');
    if (holder) holders.set(node.id, holder);
    earlier.set(node.name, node);
  }
  return holders;
}

function foldsIn(nodes: Structure['nodes'], parents: ReadonlyMap<string, string[]>): Map<string, Fold> {
  const folds = new Map<string, Fold>();
  function add(label: string, members: NodeStatus[], id = `${members[0]?.id}+`): void {
    const fold = { id, label, members };
    for (const each of [fold, ...members]) folds.set(each.id, fold);
  }

  for (const group of nodes.values().filter(isGroup)) {
    // A member is named `GROUP(0:item)` in a DAG, and `GROUP.step(0:item)` among steps.
    const stepOf = ({ name }: NodeStatus): string | undefined =>
      name.startsWith(group.name)
        ? /^(?:\.([^(]+))?\(/.exec(name.slice(group.name.length))?.[0].slice(1, -1)
        : undefined;
    for (const [step, members] of Map.groupBy(childrenOf(nodes, group), stepOf)) {
      if (step === undefined || members.length <= largestOpenLoop) continue;
      // Its first member changes with each new chunk.
      add(step || nameOf(group), members, members.some(isChunk) ? `${group.id}+${step}` : undefined);
    }
  }

  const neighboursOf = (node: NodeStatus): string =>
    JSON.stringify([parents.get(node.id), (attemptsOf(nodes, node).at(-1) ?? node).children?.toSorted()]);
  const single = nodes.values().filter((node) => !folds.has(node.id) && !isGroup(node) && !node.nodeFlag?.retried);
  for (const members of Map.groupBy(single, neighboursOf).values()) {
    if (members.length > largestOpenRow) add('Parallel steps', members);
  }
  return folds;
}
