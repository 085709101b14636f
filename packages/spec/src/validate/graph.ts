import { didYouMean } from '@tiphys/core';
import type { Place } from './place.ts';

export interface Vertex {
  readonly name: string;
  /** Each with the place that names it. */
  readonly dependencies: readonly (readonly [name: string, place: Place])[];
}

const BITS = 32;
const LONGEST_CYCLE_SHOWN = 20;

/** The dependencies among a DAG's tasks or a set's containers. Nothing here recurses, so depth is no danger. */
export class Graph {
  readonly #vertices: readonly Vertex[];
  readonly #indexOf: ReadonlyMap<string, number>;
  readonly #parents: readonly (readonly number[])[];
  /** Parents before children. What is in a cycle, or depends on one, is left out. */
  readonly #order: number[];

  constructor(vertices: readonly Vertex[]) {
    this.#vertices = vertices;
    this.#indexOf = new Map(vertices.map(({ name }, index) => [name, index]));
    this.#parents = vertices.map(({ dependencies }) => dependencies.flatMap(([name]) => this.#indexOf.get(name) ?? []));
    this.#order = sortTopologically(this.#parents);
  }

  /** Reports dependencies that do not exist, and one cycle if there is any. Says whether there was neither. */
  check(): boolean {
    const unknown = this.#vertices.flatMap(({ dependencies }) =>
      dependencies.filter(([name]) => !this.#indexOf.has(name)),
    );
    for (const [name, place] of unknown) {
      place.error(`dependency '${name}' not defined.${didYouMean(name, this.#indexOf.keys())}`);
    }
    const cycle = this.#findCycle();
    const [first, second = first] = cycle;
    if (!first) return unknown.length === 0;
    const names = cycle.slice(0, LONGEST_CYCLE_SHOWN).map(({ name }) => name);
    const shown = [...names, ...(cycle.length > names.length ? ['…'] : []), first.name].join('->');
    const [, place] = first.dependencies.find(([name]) => name === second?.name) ?? [];
    place?.error(`dependency cycle detected: ${shown}. Remove one of these dependencies.`);
    return false;
  }

  /** The pairs in which `descendant` does not depend on `ancestor`, even indirectly. */
  unrelated<T extends { ancestor: string; descendant: string }>(pairs: readonly T[]): T[] {
    const indexOf = (name: string): number => this.#indexOf.get(name) ?? -1;
    const parentSets = new Map<number, Set<number>>();
    const isParent = ({ ancestor, descendant }: T): boolean => {
      const index = indexOf(descendant);
      const parents = parentSets.get(index) ?? new Set(this.#parents[index]);
      parentSets.set(index, parents);
      return parents.has(indexOf(ancestor));
    };
    const indirect = pairs.filter((pair) => !isParent(pair));
    const groups = [...Map.groupBy(indirect, ({ ancestor }) => indexOf(ancestor))];
    const failing = new Set<T>();
    // One pass over the graph answers for 32 ancestors at once.
    for (let start = 0; start < groups.length; start += BITS) {
      const batch = groups.slice(start, start + BITS);
      const reached = this.#reach(batch.map(([ancestor]) => ancestor));
      for (const [bit, [, group]] of batch.entries()) {
        for (const pair of group) if (!((reached[indexOf(pair.descendant)] ?? 0) & (1 << bit))) failing.add(pair);
      }
    }
    return indirect.filter((pair) => failing.has(pair));
  }

  /** For each vertex, a bit for each of the sources that it depends on. */
  #reach(sources: readonly number[]): Int32Array {
    const own = new Int32Array(this.#vertices.length);
    for (const [bit, source] of sources.entries()) own[source] = 1 << bit;
    const reached = new Int32Array(own.length);
    for (const index of this.#order) {
      let bits = 0;
      for (const parent of this.#parents[index] ?? []) bits |= (reached[parent] ?? 0) | (own[parent] ?? 0);
      reached[index] = bits;
    }
    return reached;
  }

  /** Every vertex that is not in the order has a parent that is not, so following those must close a cycle. */
  #findCycle(): Vertex[] {
    const sorted = new Set(this.#order);
    const walked = new Set<number>();
    let index = this.#vertices.keys().find((candidate) => !sorted.has(candidate));
    while (index !== undefined && !walked.has(index)) {
      walked.add(index);
      index = this.#parents[index]?.find((parent) => !sorted.has(parent));
    }
    const path = [...walked];
    return path.slice(path.indexOf(index ?? -1)).flatMap((member) => this.#vertices[member] ?? []);
  }
}

function sortTopologically(parents: readonly (readonly number[])[]): number[] {
  const children = parents.map((): number[] => []);
  for (const [index, ofVertex] of parents.entries()) for (const parent of ofVertex) children[parent]?.push(index);
  const waiting = parents.map((ofVertex) => ofVertex.length);
  const order = [...waiting.keys()].filter((index) => waiting[index] === 0);
  for (const index of order) {
    for (const child of children[index] ?? []) {
      waiting[child] = (waiting[child] ?? 0) - 1;
      if (waiting[child] === 0) order.push(child);
    }
  }
  return order;
}
