import type { KubernetesObject } from '@tiphys/core';
import { isOlderVersion, unlessNotFound } from '@tiphys/kube';

/** The newest known state of one object, whether a watch or a call of our own brought it. */
export class Latest<T extends KubernetesObject> {
  #value: T | undefined;
  #version: string | undefined;
  #goneUid: string | undefined;
  #watchedUid: string | undefined;

  get value(): T | undefined {
    return this.#value;
  }

  /** Whether the object has existed at any time. */
  get hasExisted(): boolean {
    return this.#version !== undefined;
  }

  /** The watch has not shown this object, so it may never tell of its deletion either. */
  get isUnwatched(): boolean {
    return this.#value !== undefined && this.#value.metadata.uid !== this.#watchedUid;
  }

  set(object: T): void {
    const { uid, resourceVersion } = object.metadata;
    if (uid === this.#goneUid || isOlderVersion(resourceVersion, this.#version)) return;
    this.#value = object;
    this.#version = resourceVersion;
  }

  setFromWatch(object: T): void {
    this.#watchedUid = object.metadata.uid;
    this.set(object);
  }

  /** Asks the API server. An object that is not `isOwn` counts as missing, and is given all the same. */
  async reread(get: () => Promise<T>, isOwn: (found: T) => boolean = () => true): Promise<T | undefined> {
    const known = this.#value;
    const found = await unlessNotFound(get());
    if (known && known.metadata.uid !== found?.metadata.uid) this.setGone(known);
    if (found && isOwn(found)) this.set(found);
    return found;
  }

  setGone({ metadata: { uid } }: T): void {
    this.#goneUid = uid;
    if (this.#value?.metadata.uid === uid) this.#value = undefined;
  }
}
