import type { KubernetesObject } from '@tiphys/core';
import { useRef, type ReactNode } from 'react';
import { ManifestForm } from '../editor/lazy.tsx';
import type { Stored, StoredKind } from './kinds.ts';

/** The part of an object that people write. */
function authored({ apiVersion, kind, metadata, spec }: Stored): KubernetesObject & Pick<Stored, 'spec'> {
  const { uid: _u, resourceVersion: _r, generation: _g, creationTimestamp: _c, managedFields: _m, ...kept } = metadata;
  return { apiVersion, kind, metadata: kept, spec };
}

interface ResourceEditorProps {
  kind: StoredKind;
  object: Stored;
  namespace: string;
  onSaved: () => void;
}

export function ResourceEditor({ kind, object, namespace, onSaved }: ResourceEditorProps): ReactNode {
  const ref = { namespace: object.metadata.namespace, name: object.metadata.name };
  const known = useRef(object);

  /** A schedule gets a new resource version with every run, so only a change to what people write is a conflict. */
  async function save(edited: KubernetesObject): Promise<KubernetesObject> {
    const latest = await kind.get(ref);
    const wasChanged = JSON.stringify(authored(latest)) !== JSON.stringify(authored(known.current));
    known.current = latest;
    if (wasChanged)
      throw new Error('It has been changed since you opened it. Reload to see how, or save again to overwrite that.');

    const metadata = { ...edited.metadata, resourceVersion: latest.metadata.resourceVersion };
    known.current = await kind.update(ref, { ...edited, metadata } as Stored);
    onSaved();
    return authored(known.current);
  }

  return <ManifestForm initial={authored(object)} namespace={namespace} verb="Save" save={save} />;
}
