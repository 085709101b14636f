import {
  apiGroup,
  apiVersion,
  decode,
  decodeSubmitted,
  didYouMean,
  isKind,
  isRecord,
  kinds,
  type Manifest,
  type Problem,
} from '@tiphys/core';
import type { Resource } from '@tiphys/spec';

export interface Document {
  readonly file: string;
  readonly locate: Manifest['locate'];
  /** Missing if the document is of some other kind. It may lack required fields if there are `problems`. */
  readonly resource?: Resource;
  readonly problems: readonly Problem[];
  /** Whether `resource` is the whole document. Its problems are then values such as a bad quantity. */
  readonly isWhole?: boolean;
}

const CHECKED_KINDS = [
  'Workflow',
  'WorkflowTemplate',
  'ClusterWorkflowTemplate',
  'CronWorkflow',
  'WorkflowEventBinding',
];

/** Checks the shape of each object in a file. With `decode` for `decoder`, a number may stand for a string. */
export function decodeDocuments(file: string, manifests: readonly Manifest[], decoder = decodeSubmitted): Document[] {
  return manifests
    .flatMap(membersOf)
    .map((manifest) => ({ file, locate: (path) => manifest.locate(path), ...decodeManifest(manifest, decoder) }));
}

/** `kubectl get -o yaml` puts several objects in one `List`. */
export function membersOf(manifest: Manifest): Manifest[] {
  const { value } = manifest;
  if (!isRecord(value) || !('items' in value && 'kind' in value) || !Array.isArray(value.items)) return [manifest];
  return value.items.map((item, index) => ({
    ...manifest,
    value: item,
    locate: (path) => manifest.locate(['items', index, ...path]),
  }));
}

function decodeManifest({ value }: Manifest, decoder: typeof decodeSubmitted): Omit<Document, 'file' | 'locate'> {
  const refuse = (message: string, ...path: string[]): { problems: Problem[] } => ({
    problems: [{ kind: 'error', path, message }],
  });
  const { kind, apiVersion: version }: Record<string, unknown> = isRecord(value) ? value : {};
  if (typeof kind !== 'string') return refuse('this is not a Kubernetes object: it has no kind');
  if (!isKind(kind) || !CHECKED_KINDS.includes(kind)) {
    // Other Argo projects use the same API group, so only a near miss is an error.
    const advice = version === apiVersion && !isKind(kind) ? didYouMean(kind, CHECKED_KINDS) : '';
    return advice ? refuse(`unknown kind "${kind}".${advice}`, 'kind') : { problems: [] };
  }
  if (version !== apiVersion) {
    const group = typeof version === 'string' ? version.split('/')[0] : undefined;
    const isOurs = !group?.includes('.') || didYouMean(group, [apiGroup]) !== '';
    return isOurs ? refuse(`must be ${apiVersion}`, 'apiVersion') : { problems: [] };
  }
  const { value: resource, problems, warnings } = decoder<unknown>(kinds[kind].schema, value);
  const isWhole = problems.length === 0 || decode<unknown>(kinds[kind].schema, value).problems.length === 0;
  return { resource: resource as Resource, problems: [...problems, ...warnings], isWhole };
}
