import type { KubernetesObject } from '@tiphys/core';
import type { ApiServer, Write } from './server.ts';

const ownerOf = (object: KubernetesObject | undefined): string | undefined =>
  object?.metadata.ownerReferences?.[0]?.uid;

/** Deletes the objects whose owner is gone, in the background. `later` says when. */
export function collectGarbage(server: ApiServer, later: (collect: () => void) => void): void {
  const adoptions = new Map<string | undefined, Write[]>();
  const gone = new Set<string | undefined>();

  const collect = ({ resource, object }: Write): void =>
    later(() => {
      // The name may have passed to another object, or the object to another owner.
      const current = server.find(resource, object.metadata);
      if (ownerOf(current) === ownerOf(object)) server.delete('garbage collector', resource, object.metadata);
    });

  server.onEveryWrite((write) => {
    const owner = ownerOf(write.after);
    if (!write.after) {
      gone.add(write.object.metadata.uid);
      adoptions.get(write.object.metadata.uid)?.forEach(collect);
    } else if (owner !== undefined && owner !== ownerOf(write.before)) {
      adoptions.set(owner, [...(adoptions.get(owner) ?? []), write]);
      if (gone.has(owner)) collect(write);
    }
  });
}
