import { keyOf, type ObjectRef, type Resource } from '@tiphys/kube';
import type { ApiServer } from './server.ts';

interface Dependant extends ObjectRef {
  resource: Resource;
  uid: string | undefined;
}

/** Deletes the objects whose owner is gone, in the background. `later` says when. */
export function collectGarbage(server: ApiServer, later: (collect: () => void) => void): void {
  const dependants = new Map<string, Map<string, Dependant>>();
  const gone = new Set<string>();

  const collect = (dependant: Dependant): void =>
    later(() => {
      const { resource, uid } = dependant;
      if (server.find(resource, dependant)?.metadata.uid === uid)
        server.delete('garbage collector', resource, dependant);
    });

  server.onEveryWrite(({ resource, before, after, object: { metadata } }) => {
    const { uid = '', name, namespace, ownerReferences: [owner] = [] } = metadata;
    if (!after) {
      gone.add(uid);
      dependants.get(uid)?.forEach(collect);
    } else if (!before && owner) {
      const dependant = { resource, uid, name, namespace };
      const siblings = dependants.get(owner.uid) ?? new Map<string, Dependant>();
      dependants.set(owner.uid, siblings.set(`${resource.plural}/${keyOf(dependant)}`, dependant));
      if (gone.has(owner.uid)) collect(dependant);
    }
  });
}
