import type { KubernetesObject } from '@tiphys/core';
import { isAlreadyExists, isConflict, unlessNotFound, type WriteOptions } from '@tiphys/kube';
import { generatedNames, identityAnnotation, monitorLabels, withMetadata, withOwner } from './marks.ts';
import { nameOf, read, type Step, type Subject } from './step.ts';
import type { Declared } from './targets.ts';

/** Creates the object, or adopts the one that this very run of the step made before its agent was restarted. */
export async function create(step: Step, { resource, ref, manifest }: Declared, position: number): Promise<Subject> {
  const identity = position === 0 ? step.identity : `${step.identity}/${position}`;
  const labelled = withMetadata(withOwner(step, manifest, ref.namespace), 'labels', monitorLabels(step));
  const marked = withMetadata(labelled, 'annotations', { [identityAnnotation]: identity });
  const names = ref.name ? [ref.name] : generatedNames(manifest.metadata.generateName ?? '', identity);
  const targets = names.map((name) => ({ resource, ref: { ...ref, name } }));

  for (const target of targets) {
    const named = { ...marked, metadata: { ...marked.metadata, name: target.ref.name } };
    // An earlier agent has reported the object, so if it is missing now, it was deleted and must not come back.
    const created = step.isResumed ? undefined : await createUnlessTaken(step, { ...target, manifest: named });
    const object = created ?? (await unlessNotFound(read(step, target)));
    if (!object || (!created && object.metadata.annotations?.[identityAnnotation] !== identity)) continue;
    step.log(`${nameOf(target)} ${created ? 'created' : 'adopted'}`);
    return { ...target, object };
  }
  const name = nameOf({ resource, ref: { name: names[0] } });
  if (step.isResumed) throw new Error(`${name} was deleted while the step waited for it`);
  throw new Error(
    `${name} already exists, and this run of the step did not create it. Delete it, or use generateName or apply.`,
  );
}

async function createUnlessTaken(step: Step, declared: Declared): Promise<KubernetesObject | undefined> {
  try {
    return await post(step, declared);
  } catch (error) {
    if (isAlreadyExists(error)) return undefined;
    throw error;
  }
}

/** Objects that are created together conflict over their namespace's quota, so a conflict is tried again. */
export function post(step: Step, { resource, manifest }: Declared): Promise<KubernetesObject> {
  return step.call(
    ({ client, signal }) => client.create(resource, manifest, { ...writeOptions(step), signal }),
    isConflict,
  );
}

/** Like kubectl, a step has unknown fields refused unless it says otherwise. */
export function writeOptions({ flags }: Step): Pick<WriteOptions, 'fieldValidation' | 'subresource'> {
  return { fieldValidation: flags.validation ?? 'Strict', subresource: flags.subresource };
}
