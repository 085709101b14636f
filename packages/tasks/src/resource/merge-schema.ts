import { own } from '@tiphys/core';

/** What a strategic merge patch does at one place in an object. */
export interface MergeSchema {
  /** Of a list: its items are merged one by one, and not replaced together. */
  merges: boolean;
  /** The field that tells a merged list's items apart. Without one they are plain values. */
  mergeKey?: string;
  /** The fields exclude each other, so those that a patch does not name are cleared. */
  retainsKeys: boolean;
  /** Of a map, or of each item of a list. */
  field(name: string): MergeSchema | undefined;
}

interface OpenApiSchema {
  $ref?: string;
  allOf?: OpenApiSchema[];
  items?: OpenApiSchema;
  properties?: Record<string, OpenApiSchema>;
  'x-kubernetes-patch-strategy'?: string;
  'x-kubernetes-patch-merge-key'?: string;
  'x-kubernetes-group-version-kind'?: { kind: string }[];
}

export type OpenApiSchemas = Record<string, OpenApiSchema>;

/** `schemas` are the components of the OpenAPI v3 document of the kind's group and version. */
export function mergeSchemaOf(schemas: OpenApiSchemas, kind: string): MergeSchema | undefined {
  const typeOf = (schema: OpenApiSchema | undefined): OpenApiSchema | undefined => {
    const inner = schema?.items ?? schema?.allOf?.[0] ?? own(schemas, schema?.$ref?.split('/').at(-1) ?? '');
    return inner ? typeOf(inner) : schema;
  };
  const view = (schema: OpenApiSchema | undefined): MergeSchema | undefined => {
    const strategies = schema?.['x-kubernetes-patch-strategy']?.split(',') ?? [];
    return (
      schema && {
        merges: strategies.includes('merge'),
        mergeKey: schema['x-kubernetes-patch-merge-key'],
        retainsKeys: strategies.includes('retainKeys'),
        field: (name) => view(own(typeOf(schema)?.properties, name)),
      }
    );
  };
  return view(
    Object.values(schemas).find((schema) =>
      schema['x-kubernetes-group-version-kind']?.some((type) => type.kind === kind),
    ),
  );
}
