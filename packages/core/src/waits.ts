import type { KubernetesObject } from './kubernetes.ts';
import { annotations } from './labels.ts';
import type { NodeStatus } from './schema/status.ts';

/** Keeps the annotation below 16 KB. */
const mostSteps = 1000;

/**
 * The seconds from a step's start to that of its containers. A node has no field for this, and strict clients refuse a
 * new one, so it is an annotation: `<uid>/<end of a node's ID>:<seconds>,...`.
 */
export class Waits {
  readonly #uid: string | undefined;
  readonly #nameLength: number;
  readonly #seconds = new Map<string, number>();

  constructor({ metadata }: KubernetesObject) {
    this.#uid = metadata.uid;
    this.#nameLength = metadata.name?.length ?? 0;
    const [uid, list = ''] = metadata.annotations?.[annotations.waits]?.split('/') ?? [];
    if (uid !== metadata.uid) return;
    for (const [, key = '', seconds] of list.matchAll(/(\d{0,10}):(\d{1,9})/g)) this.#seconds.set(key, Number(seconds));
  }

  get annotations(): Record<string, string> | undefined {
    const list = Array.from(this.#seconds, ([key, seconds]) => `${key}:${seconds}`).sort();
    return list.length > 0 ? { [annotations.waits]: `${this.#uid}/${list.join(',')}` } : undefined;
  }

  get(node: NodeStatus): number | undefined {
    return this.#seconds.get(this.#keyOf(node));
  }

  set(node: NodeStatus, seconds: number): void {
    const key = this.#keyOf(node);
    if (this.#seconds.size < mostSteps || this.#seconds.has(key))
      this.#seconds.set(key, Math.max(0, Math.round(seconds)));
  }

  #keyOf({ id }: NodeStatus): string {
    return id.slice(this.#nameLength + 1);
  }
}
