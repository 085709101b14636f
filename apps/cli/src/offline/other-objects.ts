// The objects in a user's files that are Kubernetes's own.
import { decode, formatProblems, isRecord, schemas, type ConfigMap, type Manifest, type Schema } from '@tiphys/core';
import { StepError } from '@tiphys/engine';
import type { RightsOptions } from '@tiphys/rbac';
import type { Source } from '../lint/findings.ts';

const { list, map, struct, text } = schemas;
const crdNames = struct(
  { singular: text, shortNames: list(text), listKind: text, categories: list(text) },
  { kind: text, plural: text },
);

/** Throws for a ConfigMap's or a Secret's value that is other text once YAML has read it, such as `0123`, `1.10` or `yes`. */
export function checkSpelling({ file, text: content }: Source, manifest: Manifest): void {
  const { value: object } = manifest;
  if (!isRecord(object) || (object.kind !== 'ConfigMap' && object.kind !== 'Secret')) return;
  for (const field of ['data', 'stringData']) {
    const entries = object[field];
    for (const [key, value] of Object.entries(isRecord(entries) ? entries : {})) {
      if (typeof value !== 'number' && typeof value !== 'boolean') continue;
      const { line, column } = manifest.locate([field, key]);
      const rest = content.split(/\r\n?|\n/)[line - 1]?.slice(column - 1) ?? '';
      if (/:\s*([^\s,}]*)/.exec(rest)?.[1] !== String(value))
        throw new Error(
          `${file}:${line}:${column}: put the value of ${key} in quotes, or it is read as a ${typeof value}.`,
        );
    }
  }
}

export function headerOf({ metadata }: Record<string, unknown>, what: string): ConfigMap['metadata'] {
  const { name, namespace, labels, annotations } = isRecord(metadata) ? metadata : {};
  const shape = struct({ name: text, namespace: text, labels: map(text), annotations: map(text) });
  return checked(shape, { name, namespace, labels, annotations }, what);
}

export function readConfigMap(object: Record<string, unknown>): ConfigMap {
  const metadata = headerOf(object, 'a ConfigMap');
  const [data, binaryData] = [object.data, object.binaryData].map((each) =>
    checked(map(text), each ?? {}, `the ConfigMap ${metadata.name}`),
  );
  return { metadata, data, binaryData };
}

/** Its error does not quote what it cannot read. */
export function readSecret(
  object: Record<string, unknown> | undefined,
  name: string,
): { data: Record<string, string> } | undefined {
  if (!object) return undefined;
  const { value, problems } = decode(struct({ data: map(text), stringData: map(text) }), {
    data: object.data,
    stringData: object.stringData,
  });
  const { data = {}, stringData = {} } = value;
  if (problems.length > 0 || Object.values(data).some((each) => !/^[A-Za-z\d+/=\s]*$/.test(each)))
    throw new StepError(`the Secret "${name}" is malformed. Give base64 under data, and text under stringData.`);
  const encoded = Object.entries(stringData).map(([key, each]) => [key, Buffer.from(each).toString('base64')] as const);
  return { data: { ...data, ...Object.fromEntries(encoded) } };
}

export function readCustomKind({ spec }: Record<string, unknown>): RightsOptions['customKinds'][number] {
  const { group, names, scope } = isRecord(spec) ? spec : {};
  const read = checked(struct({}, { group: text, names: crdNames, scope: text }), { group, names, scope }, 'a CRD');
  const { kind, plural, singular = kind.toLowerCase(), shortNames = [] } = read.names;
  return {
    group: read.group,
    kind,
    plural,
    namespaced: read.scope !== 'Cluster',
    shortNames: [singular, ...shortNames],
  };
}

function checked<T>(schema: Schema<T>, given: unknown, what: string): T {
  const { value, problems } = decode(schema, given);
  if (problems.length > 0) throw new Error(`${what} is malformed: ${formatProblems(problems)}`);
  return value;
}
