import type { NodeStatus } from '@tiphys/core';
import { isReused } from '../graph/edges.ts';

/** Whether a stored node is a result that a memoized resubmit has brought along, and that the run has not reached. */
export function isReusable(node: NodeStatus): boolean {
  return isReused(node) && !node.startedAt;
}

/** The results that a memoized resubmit has brought along. Each answers for one step, once. */
export class Reusable {
  readonly #byStep: Map<string, NodeStatus[]>;

  constructor(nodes: readonly NodeStatus[]) {
    this.#byStep = Map.groupBy(nodes, ({ name }) => withoutIndexes(name));
  }

  get all(): NodeStatus[] {
    return [...this.#byStep.values()].flat();
  }

  take(name: string): NodeStatus | undefined {
    const namesakes = this.#byStep.size > 0 ? this.#byStep.get(withoutIndexes(name)) : undefined;
    const inPlace = namesakes?.findIndex((node) => node.name === name) ?? -1;
    return namesakes?.splice(Math.max(inPlace, 0), 1)[0];
  }

  /** A hook tells of its step, so it runs again if that does. */
  dropHooksOf(name: string): void {
    const hooks = [`${withoutIndexes(name)}.onExit`, `${withoutIndexes(name)}.hooks.`];
    for (const step of this.#byStep.keys()) if (hooks.some((hook) => step.startsWith(hook))) this.#byStep.delete(step);
  }

  clear(): void {
    this.#byStep.clear();
  }
}

/** A loop's member is known by its item, wherever a new list has moved that. */
function withoutIndexes(name: string): string {
  return name.replaceAll(/\(\d+:/g, '(:');
}
