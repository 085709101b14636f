// Which keys of a shared bucket are a workflow's to name. Its status proves nothing, since its author can write that.
// Its namespace, name, UID and time of creation are Kubernetes's word.
import { joinKey, keyOf, repositoryStore, workflowFolderFormat } from '@tiphys/core';
import type { ArtifactRepository, ObjectMeta } from '@tiphys/core';
import { RE2JS } from 're2js';

export type Owner = Pick<ObjectMeta, 'namespace' | 'name' | 'uid' | 'creationTimestamp'>;

/** `byName`: the key follows from a name, which an earlier workflow of any namespace may have had. */
export type Claim = 'certain' | 'byName';

const uuid = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;
/** The default of Argo, under which artifacts may still be stored. */
const formatByName = '{{workflow.name}}/{{pod.name}}';

export function uploadKey(namespace: string, id: string, fileName: string): string {
  return `uploads/${namespace}/${id}/${fileName}`;
}

/** `key` has no leading slash and no dot segments. */
export function claimOn(key: string, owner: Owner, repository: ArtifactRepository): Claim | undefined {
  const namespace = RE2JS.quote(owner.namespace ?? '');
  if (RE2JS.matches(uploadKey(namespace, uuid, '[^/]+'), key)) return 'certain';

  const formatWith = (fallback: string): string =>
    joinKey(keyOf(repositoryStore(repository, fallback)) ?? '').replace(/^\//, '');
  const format = formatWith(workflowFolderFormat);
  const segments = format.split('/').map((segment) => segment.replaceAll(/\s/g, ''));
  // An administrator who names a folder outright gives it to all.
  if (!format.includes('{{')) return isWithin(key, format, {}) ? 'certain' : undefined;
  if (segments.includes('{{workflow.namespace}}')) {
    // A cache hit and a memoized resubmit name what other workflows of the namespace saved.
    if (isWithin(key, format, { 'workflow.namespace': namespace, 'workflow.uid': uuid })) return 'certain';
  } else if (segments.some((segment) => segment.includes('{{workflow.uid}}'))) {
    return owner.uid && isWithin(key, format, { 'workflow.uid': RE2JS.quote(owner.uid) }) ? 'certain' : undefined;
  }
  if (!owner.name) return undefined;

  // A workflow can be named after a namespace, and must not reach that one's default keys or uploads by it.
  const prefix = joinKey(repository.s3?.keyPrefix ?? '').replace(/^\//, '');
  if ([prefix, ''].some((start) => isWithin(key, joinKey(start, workflowFolderFormat), { 'workflow.uid': uuid }))) {
    return undefined;
  }
  const name = RE2JS.quote(owner.name);
  const own = { 'workflow.namespace': namespace, 'workflow.name': name, 'pod.name': `${name}(?:-[^/]+)?` };
  // It must be below the pod's folder, or listing it could take in a default key after all.
  return isWithin(key, `${formatWith(formatByName)}/{{file}}`, own) ? 'byName' : undefined;
}

/** Whether the key is the format's or lies below it. A tag with no pattern stands for one segment or a part of it. */
function isWithin(key: string, format: string, patterns: Record<string, string>): boolean {
  const known = new Map(Object.entries(patterns));
  const pieces = format.split(/\{\{\s*(.*?)\s*\}\}/);
  const source = pieces.map((piece, index) => (index % 2 ? (known.get(piece) ?? '[^/]+') : RE2JS.quote(piece)));
  return (
    format === '' ||
    RE2JS.compile(`^${source.join('')}(?:/|$)`)
      .matcher(key)
      .find()
  );
}
