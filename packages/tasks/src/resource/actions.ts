import type { KubernetesObject } from '@tiphys/core';
import { unlessNotFound } from '@tiphys/kube';
import { create } from './create.ts';
import { deleteAll } from './delete.ts';
import { nameOf, read, type Step, type Subject, type Target } from './step.ts';
import { declaredObjects, documentsOf, findTargets } from './targets.ts';
import { apply, patch, replace } from './update.ts';

/**
 * Carries out the action on each of its objects, and returns the last as it then is. `needsOne` says that conditions or
 * outputs will read it, so several are refused before anything is changed.
 */
export async function act(step: Step, manifest: string, needsOne: boolean): Promise<Subject | undefined> {
  // After parsing, so that a secret stays one text whatever it holds.
  const documents = documentsOf(manifest).map((document) => step.secrets?.fill(document) ?? document);

  async function each<T extends Target>(
    targets: T[],
    work: (target: T, position: number) => Promise<Subject | undefined>,
  ): Promise<Subject | undefined> {
    if (needsOne && targets.length > 1) {
      throw new Error(
        `conditions and outputs read one object, but the step has ${targets.length}. Give each a step of its own.`,
      );
    }
    let last: Subject | undefined;
    for (const [position, target] of targets.entries()) last = await work(target, position);
    return last;
  }

  /** An earlier agent reports only after it has made the change, which need not be harmless to repeat. */
  const once =
    <T extends Target>(change: (step: Step, target: T) => Promise<KubernetesObject>) =>
    async (target: T): Promise<Subject> => {
      const object = await (step.isResumed ? read(step, target, step.flags.subresource) : change(step, target));
      return { resource: target.resource, ref: target.ref, object };
    };

  switch (step.action) {
    case 'create':
      return each(await declaredObjects(step, documents), (declared, position) => create(step, declared, position));
    case 'apply':
      return each(await declaredObjects(step, documents), once(apply));
    case 'replace':
      return each(await declaredObjects(step, documents), once(replace));
    case 'patch': {
      if (documents.length !== 1) throw new Error(`a patch is one document, but the manifest has ${documents.length}`);
      return each(
        await findTargets(step, documents),
        once((_step, target) => patch(step, target, documents[0])),
      );
    }
    case 'get':
      return each(await findTargets(step, documents), (target) => get(step, target));
    case 'delete':
      await deleteAll(step, await findTargets(step, documents));
      return undefined;
  }
}

async function get(step: Step, target: Target): Promise<Subject | undefined> {
  const reading = read(step, target, step.flags.subresource);
  const object = await (step.flags.ignoreNotFound ? unlessNotFound(reading) : reading);
  step.log(`${nameOf(target)} ${object ? 'read' : 'not found'}`);
  return object && { resource: target.resource, ref: target.ref, object };
}
