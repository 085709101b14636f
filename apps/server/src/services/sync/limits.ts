import { own } from '@tiphys/core';
import { parseLimit } from '@tiphys/engine';
import { keyOf, resources, unlessNotFound, type ObjectRef } from '@tiphys/kube';
import { ApiError, invalid } from '../../errors.ts';
import type { Call } from '../../operation.ts';

/** One semaphore's limit. A change returns false if the limit's being there, or not, rules it out. */
export interface Limit {
  title: string;
  get(): Promise<number | undefined>;
  create(size: number): Promise<boolean>;
  update(size: number): Promise<boolean>;
  delete(): Promise<boolean>;
}

export async function databaseLimit(namespace: string, key: string, { installation }: Call): Promise<Limit> {
  if (!installation.config.synchronization?.enableAPI) {
    const remedy = "Set synchronization.enableAPI in the controller's ConfigMap.";
    throw new ApiError('Unimplemented', `Limits in the database are not served. ${remedy}`);
  }
  const name = `${namespace}/${key}`;
  if (namespace.includes('/') || !/^[ -~]{1,252}$/.test(name)) {
    throw invalid(
      'The namespace and key must be at most 251 printable ASCII characters, with no "/" in the namespace.',
    );
  }
  const { limits } = await installation.databases.synchronization();
  return {
    title: `The database limit "${name}"`,
    get: () => limits.get(name),
    create: (size) => limits.create(name, size),
    update: (size) => limits.update(name, size),
    delete: () => limits.delete(name),
  };
}

export function configMapLimit(ref: ObjectRef, key: string, { kube, signal }: Call): Limit {
  const { configMaps } = resources;
  const title = `The limit "${key}" in ConfigMap ${keyOf(ref)}`;

  async function set(size: number | undefined, { mustExist }: { mustExist: boolean }): Promise<boolean> {
    const configMap = await unlessNotFound(kube.get(configMaps, ref, { signal }));
    if ((own(configMap?.data, key) !== undefined) !== mustExist) return false;
    const others = Object.entries(configMap?.data ?? {}).filter(([name]) => name !== key);
    const data = Object.fromEntries(size === undefined ? others : [...others, [key, String(size)]]);
    if (configMap) await kube.replace(configMaps, { ...configMap, data }, { signal });
    else await kube.create(configMaps, { metadata: ref, data }, { signal });
    return true;
  }

  return {
    title,
    async get() {
      const text = own((await kube.get(configMaps, ref, { signal })).data, key);
      if (text !== undefined && parseLimit(text) === undefined) throw invalid(`${title} is not a whole number.`);
      return parseLimit(text);
    },
    create: (size) => set(size, { mustExist: false }),
    update: (size) => set(size, { mustExist: true }),
    delete: () => set(undefined, { mustExist: true }),
  };
}
