import { joinKey, keyOf, withKey, type ArtifactLocation } from '@tiphys/core';
import { MissingBucketError, UnimplementedError, unless } from './errors.ts';
import { openStore, StoreContext } from './open-store.ts';
import type { StoreOptions } from './store.ts';

/** Below a workflow's folder: the run's if it is not the first, the pod's, and then the artifact. */
const podFile = /^(?:run_\d+\/)?[^/]+\/(([^/]+?)(?:\.tgz|\.zip)?)(?=\/|$)/;

/**
 * Deletes the artifact at the location. With `names`, the location is a workflow's folder under the default key, and
 * the artifacts of those names go from every pod's folder in it; `*.log` stands for the logs.
 */
export async function deleteArtifact(
  { names, ...location }: ArtifactLocation & { names?: string[] },
  options: StoreOptions,
): Promise<void> {
  const keys = names && (await keysOf(names, location, options));
  for (const each of keys?.map((key) => withKey(location, key)) ?? [location])
    await (await openStore(each, options)).delete();
}

async function keysOf(names: readonly string[], location: ArtifactLocation, options: StoreOptions): Promise<string[]> {
  const context = new StoreContext(location, options);
  const folder = (keyOf(location) ?? '').replace(/^\//, '');
  const list = async (): Promise<string[] | undefined> => (await context.openDriver()).list?.();
  const listed = await context.explain('list', () => unless(MissingBucketError, unless(UnimplementedError, list())));
  const found = (listed ?? []).flatMap((key) => {
    const [path, file = '', name = ''] =
      (key.startsWith(`${folder}/`) && podFile.exec(key.slice(folder.length + 1))) || [];
    return path && names.includes(file.endsWith('.log') ? '*.log' : name) ? [joinKey(folder, path)] : [];
  });
  return [...new Set(found)];
}
