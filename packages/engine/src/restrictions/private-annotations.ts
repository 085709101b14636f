import { annotations, argoKey, type KubernetesObject } from '@tiphys/core';

export const sealKeys = {
  /** The controller's record of the status, with its MAC. */
  seal: argoKey('seal'),
  /** `<uid>/`, once the stored spec, templates and repository have been read from their sources under restrictions. */
  sourcesChecked: argoKey('sources-checked'),
  /** `<uid>/<template and entry point>` of the original, on a memoized resubmit. */
  origin: argoKey('resubmitted-origin'),
  /** `<uid>/<cause>`, on a workflow whose status could not be checked. Its nodes are kept only to be looked at. */
  refused: argoKey('status-refused'),
} as const;

const argoPrefix = argoKey('');

/** Whether the annotation is state of the controller's, which begins with the UID so that a resubmit does not inherit it. */
export function isPrivate(uid: string | undefined, [key, value]: [string, string]): boolean {
  return key.startsWith(argoPrefix) && value.startsWith(`${uid}/`);
}

/** Pod names follow the format, so changing it would run steps again. */
function isSealed(uid: string | undefined, entry: [string, string]): boolean {
  return isPrivate(uid, entry) || entry[0] === annotations.podNameFormat;
}

export function sealedAnnotations({ metadata }: KubernetesObject): Record<string, string> {
  const entries = Object.entries(metadata.annotations ?? {});
  return Object.fromEntries(entries.filter((entry) => entry[0] !== sealKeys.seal && isSealed(metadata.uid, entry)));
}

/** Puts these in place of the sealed annotations that the object has, and takes the seal off. */
export function withSealedAnnotations<T extends KubernetesObject>(object: T, sealed: Record<string, string>): T {
  const { metadata } = withoutSeal(object);
  const others = Object.entries(metadata.annotations ?? {}).filter((entry) => !isSealed(metadata.uid, entry));
  return { ...object, metadata: { ...metadata, annotations: { ...Object.fromEntries(others), ...sealed } } };
}

/** The engine never sees the seal: it changes with every write, and steps can read a workflow's annotations. */
export function withoutSeal<T extends KubernetesObject>(object: T): T {
  if (object.metadata.annotations?.[sealKeys.seal] === undefined) return object;
  const { [sealKeys.seal]: _, ...others } = object.metadata.annotations;
  return { ...object, metadata: { ...object.metadata, annotations: others } };
}

export function privateValue({ metadata }: KubernetesObject, key: string): string | undefined {
  const value = metadata.annotations?.[key];
  return value?.startsWith(`${metadata.uid}/`) ? value.slice(`${metadata.uid}/`.length) : undefined;
}

/** Why the workflow's status was refused, if it was. */
export function refusalOf(workflow: KubernetesObject): string | undefined {
  return privateValue(workflow, sealKeys.refused);
}

export function hasCheckedSources(workflow: KubernetesObject): boolean {
  return privateValue(workflow, sealKeys.sourcesChecked) !== undefined;
}
