// What the kubelet does with a container's variables.
import { own, type Container, type Pod } from '@tiphys/core';
import { StepError } from '@tiphys/engine';
import { entriesOf, valueOf, type Sources } from './sources.ts';

/** Every container shares the machine's network. */
export const podAddress = '127.0.0.1';

type Source = NonNullable<NonNullable<Container['env']>[number]['valueFrom']>;

/** Throws `StepError`. */
export function environmentOf(
  { env = [], envFrom = [] }: Partial<Container>,
  pod: Pod,
  sources: Sources,
): Map<string, string> {
  const variables = new Map<string, string>();
  for (const { prefix = '', configMapRef, secretRef } of envFrom) {
    const entries = secretRef
      ? entriesOf(sources, 'Secret', secretRef)
      : entriesOf(sources, 'ConfigMap', configMapRef ?? {});
    for (const [key, value] of entries) variables.set(prefix + key, String(value));
  }
  for (const { name, value = '', valueFrom } of env) {
    const found = valueFrom ? read(valueFrom, pod, sources) : expanded(value, variables);
    if (found !== undefined) variables.set(name, found);
  }
  return variables;
}

/** Replaces `$(NAME)` where there is such a variable, and `$$` by `$`. */
export function expanded(text: string, variables: ReadonlyMap<string, string>): string {
  const end = text.lastIndexOf(')') + 1;
  const head = text
    .slice(0, end)
    .replaceAll(/\$\$|\$\(([^)]*)\)/g, (whole, name?: string) =>
      name === undefined ? '$' : (variables.get(name) ?? whole),
    );
  return head + text.slice(end).replaceAll('$$', () => '$');
}

function read(source: Source, pod: Pod, sources: Sources): string | undefined {
  const { secretKeyRef, configMapKeyRef, fieldRef } = source;
  if (secretKeyRef) return valueOf(sources, 'Secret', secretKeyRef)?.toString();
  if (configMapKeyRef) return valueOf(sources, 'ConfigMap', configMapKeyRef)?.toString();
  if (fieldRef) return fieldOf(pod, fieldRef.fieldPath);
  throw new StepError(`a variable from ${Object.keys(source).join()} needs a cluster.`);
}

/** The downward API. */
export function fieldOf({ metadata, spec }: Pod, path: string): string {
  const [, map, key] = /^metadata\.(labels|annotations)(?:\['(.+)'])?$/.exec(path) ?? [];
  if (map) {
    const entries = metadata[map as 'labels' | 'annotations'] ?? {};
    if (key) return own(entries, key) ?? '';
    return Object.entries(entries)
      .map(([name, value]) => `${name}=${JSON.stringify(value)}`)
      .sort()
      .join('\n');
  }
  if (/^status\.(pod|host)IPs?$/.test(path)) return podAddress;
  const fields = {
    'metadata.name': metadata.name ?? '',
    'metadata.namespace': metadata.namespace ?? '',
    'metadata.uid': metadata.uid ?? '',
    'spec.nodeName': 'localhost',
    'spec.serviceAccountName': spec?.serviceAccountName ?? 'default',
  };
  const value = own(fields, path);
  if (value === undefined) throw new StepError(`the field ${path} of a pod needs a cluster.`);
  return value;
}
