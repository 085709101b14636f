import type { DagTask, DagTemplate, NodeStatus, Template } from '@tiphys/core';
import { parseDepends, type Depends, type TaskResult } from '@tiphys/expr';
import { succeededIn } from '../graph/chunk-members.ts';
import { effectivePhase, membersOf, type NodeMap } from '../graph/edges.ts';
import { StepError } from '../step-error.ts';

export interface Vertex {
  task: DagTask;
  position: number;
  /** Absent for a task that lists `dependencies`. */
  depends: Depends | undefined;
  dependencies: Vertex[];
  dependants: Vertex[];
  /** Whether some task is written to run when this one fails. */
  failureIsHandled: boolean;
}

export type DagGraph = ReadonlyMap<string, Vertex>;

const graphs = new WeakMap<DagTemplate, DagGraph>();

/** A template's tasks with their edges, worked out once however often the template is called. */
export function graphOf(dag: DagTemplate): DagGraph {
  const known = graphs.get(dag);
  if (known) return known;
  const graph = new Map(dag.tasks.map((task, position) => [task.name, vertexOf(task, position)]));
  for (const vertex of graph.values()) {
    for (const name of new Set(vertex.depends?.tasks ?? vertex.task.dependencies)) {
      const dependency = taskNamed(graph, name);
      vertex.dependencies.push(dependency);
      dependency.dependants.push(vertex);
    }
    for (const { task, result } of vertex.depends?.references ?? []) {
      if (result === 'Failed' || result === 'Errored' || result === 'AllFailed' || result === 'AnySucceeded') {
        taskNamed(graph, task).failureIsHandled = true;
      }
    }
  }
  graphs.set(dag, graph);
  return graph;
}

function vertexOf(task: DagTask, position: number): Vertex {
  const depends = task.depends ? parseDepends(task.depends) : undefined;
  return { task, position, depends, dependencies: [], dependants: [], failureIsHandled: false };
}

function taskNamed(graph: DagGraph, name: string): Vertex {
  const vertex = graph.get(name);
  if (!vertex) throw new StepError(`the DAG has no task "${name}"`);
  return vertex;
}

const lenient = new WeakMap<DagTemplate, boolean>();

/** Whether a task may run, and its DAG succeed, after the failure of one that no task asks about. */
export function mayGetPastFailures({ dag }: Template): boolean {
  if (!dag) return false;
  const known = lenient.get(dag) ?? dag.tasks.some(({ depends = '' }) => /\||!|\.Omitted/.test(depends));
  lenient.set(dag, known);
  return known;
}

/** The tasks that `target` names, or else those that nothing depends on, by name. */
export function targetsOf(graph: DagGraph, target: string | undefined): Vertex[] {
  const names = target?.split(' ').filter((name) => name !== '') ?? [];
  if (names.length > 0) return names.map((name) => taskNamed(graph, name));
  const leaves = [...graph.values()].filter(({ dependants }) => dependants.length === 0);
  return leaves.sort((a, b) => (a.task.name < b.task.name ? -1 : 1));
}

/** The targets and all that they depend on. */
export function neededFor(targets: readonly Vertex[]): Set<Vertex> {
  const needed = new Set(targets);
  for (const vertex of needed) for (const dependency of vertex.dependencies) needed.add(dependency);
  return needed;
}

/** Whether a task's node has the result that `depends` asks about. */
export function hasResult(nodes: NodeMap, node: NodeStatus | undefined, result: TaskResult): boolean {
  if (!node) return false;
  const members = (): NodeStatus[] => (node.type === 'TaskGroup' ? membersOf(nodes, node) : []);
  switch (result) {
    case 'Daemoned':
      return node.daemoned === true;
    case 'Errored':
      return node.phase === 'Error';
    case 'AnySucceeded':
      return members().some((member) => succeededIn(member) > 0);
    case 'AllFailed':
      return members().length > 0 && members().every(({ phase }) => phase === 'Failed');
    default:
      return effectivePhase(node) === result;
  }
}
