import type { KubernetesObject } from '@tiphys/core';
import { useMemo, useState, type ReactNode } from 'react';
import { hasStatus } from '../api/client.ts';
import { ConflictDialog } from '../editor/conflict-dialog.tsx';
import { useDraft } from '../editor/draft.ts';
import { ManifestForm } from '../editor/manifest-form.tsx';
import { readObject, toYaml } from '../editor/manifest.ts';
import { isSame, merge, type Conflict, type Side } from '../editor/merge.ts';
import type { Stored, StoredKind } from './kinds.ts';

/** All of an object but what Kubernetes and the controller keep in it, which a save leaves alone. */
function authored({ metadata, status: _s, ...rest }: KubernetesObject & { status?: unknown }): KubernetesObject {
  const { uid: _u, resourceVersion: _r, generation: _g, creationTimestamp: _c, managedFields: _m, ...kept } = metadata;
  return { ...rest, metadata: kept };
}

function versionOf(object: KubernetesObject | undefined): bigint {
  return BigInt(object?.metadata.resourceVersion ?? 0);
}

interface Edit {
  text: string;
  /** What the text was made from. Only its differences from this are the user's. */
  base: KubernetesObject;
}

/** An edit, and the stored object that it is to be put together with. */
interface Attempt extends Edit {
  mine: KubernetesObject;
  latest: KubernetesObject;
}

interface ResourceEditorProps {
  kind: StoredKind;
  stored: KubernetesObject;
  namespace: string;
  mayUpdate: boolean;
  onSaved: () => void;
}

/** The text follows the stored object until it is edited. A save keeps what others have changed since. */
export function ResourceEditor({ kind, stored, namespace, mayUpdate, onSaved }: ResourceEditorProps): ReactNode {
  const ref = { namespace: stored.metadata.namespace, name: stored.metadata.name };
  const draft = useDraft<Edit>();
  const [saved, setSaved] = useState<{ object: KubernetesObject; status: string }>();
  const [pending, setPending] = useState<Attempt & { conflicts: Conflict[] }>();
  const current = saved && versionOf(saved.object) > versionOf(stored) ? saved.object : stored;
  const clean = useMemo((): Edit => ({ text: toYaml(authored(current)), base: authored(current) }), [current]);

  function change(text: string): void {
    const { base } = draft.latest() ?? clean;
    draft.set(text === clean.text ? undefined : { text, base });
  }

  async function write({ text, base, mine, latest }: Attempt, value: KubernetesObject): Promise<void> {
    const metadata = { ...value.metadata, resourceVersion: latest.metadata.resourceVersion };
    const object = await kind.update(ref, { ...value, metadata } as Stored);
    const hadCompany = !isSame((base as Stored).spec, (latest as Stored).spec);
    setSaved({ object, status: hadCompany ? 'Saved, with what others changed meanwhile' : 'Saved' });
    const typedSince = draft.latest()?.text ?? text;
    draft.set(typedSince === text ? undefined : { text: typedSince, base: mine });
    onSaved();
  }

  async function save(): Promise<void> {
    const edit = draft.latest() ?? clean;
    const mine = readObject(edit.text).object;
    // A schedule gets a new version with every run, so losing a race says nothing yet about a conflict.
    for (let triesLeft = 3; ; triesLeft--) {
      const attempt = { ...edit, mine, latest: await kind.getAsStored(ref) };
      const { value, conflicts } = merge(edit.base, mine, authored(attempt.latest));
      if (conflicts.length > 0) return setPending({ ...attempt, conflicts });
      try {
        return await write(attempt, value);
      } catch (error) {
        if (!hasStatus(error, 409) || triesLeft === 0) throw error;
      }
    }
  }

  async function settle(attempt: Attempt, choices: ReadonlyMap<string, Side>): Promise<void> {
    const seen = authored(attempt.latest);
    const chosen = merge(attempt.base, attempt.mine, seen, choices).value;
    const latest = await kind.getAsStored(ref);
    const { value, conflicts } = merge(seen, chosen, authored(latest));
    if (conflicts.length > 0) throw new Error('It has been changed yet again. Close this, and save to see how.');
    await write({ ...attempt, latest }, value);
  }

  return (
    <>
      <ManifestForm
        text={(draft.value ?? clean).text}
        draft={draft}
        onChange={mayUpdate ? change : undefined}
        namespace={namespace}
        verb={mayUpdate ? 'Save' : undefined}
        save={save}
        status={saved?.status}
      />
      {pending && (
        <ConflictDialog
          conflicts={pending.conflicts}
          onChoose={(choices) => settle(pending, choices)}
          onClose={() => setPending(undefined)}
        />
      )}
    </>
  );
}
