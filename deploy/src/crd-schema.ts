// A CRD's schema describes fields and checks none. A field with a type would be refused with no remedy in the message,
// and an unknown one dropped unseen, so both are left to the field policy and the controller.
import { isKubernetesType, kinds, type Kind, type Schema } from '@tiphys/core';
import { descriptionOf, ownFields } from '@tiphys/language';

/**
 * A CRD has no references, and must fit in the annotation of `kubectl apply`. So the large types are spelt out in one
 * place, to which the others point.
 */
const describedElsewhere: [path: RegExp, place: string][] = [
  [/\.(templateDefaults|inline|storedTemplates)$|^WorkflowTaskSet\.spec\.tasks$/, 'workflow.spec.templates'],
  [/\.storedWorkflowTemplateSpec$/, 'workflow.spec'],
  [
    /^(?!.*\.templates\.(in|out)puts\.artifacts$).*\.(artifacts?|artifactPaths)$/,
    'workflow.spec.templates.inputs.artifacts',
  ],
  [/\.(archiveLocation|artifactRepository)$/, 'workflow.spec.templates.inputs.artifacts'],
  [/\.(hooks\.arguments|nodes\.outputs)$/, 'workflow.spec.templates.outputs'],
];

/** The API server walks all that is spelt out, several times in each write. So of what the controller writes, the parts are only named. */
const onlyNamed = /^Workflow\.status\.\w+$/;

export function crdSchema(kind: Kind): object {
  const { properties = {}, required } = kinds[kind].schema;
  const fields = Object.entries(properties).map(([name, field]) => [name, topLevelField(kind, name, field)] as const);
  return { type: 'object', description: descriptionOf(kind), required, properties: Object.fromEntries(fields) };
}

/** Atomic, since tracking who owns each part would make every write slow. */
function topLevelField(kind: Kind, name: string, field: Schema): object {
  const { type = 'object' } = field;
  if (['apiVersion', 'kind', 'metadata'].includes(name)) return { type };
  const { nullable: _, ...described } = fieldAt(`${kind}.${name}`, field);
  const description = descriptionOf(`${kind}.${name}`);
  return type === 'object' ? { ...described, type, 'x-kubernetes-map-type': 'atomic' } : { type, description };
}

function fieldAt(path: string, schema: Schema): Record<string, unknown> {
  const [, place] = describedElsewhere.find(([pattern]) => pattern.test(path)) ?? [];
  const names = onlyNamed.test(path) && !place ? namesIn(schema) : [];
  if (names.length > 0)
    return { description: `${descriptionOf(path)} (${names.join(', ')})`, ...shapeOf(path, {}, false) };
  const description = [descriptionOf(path), place ? `Its fields are as in ${place}.` : noteOn(schema)]
    .filter(Boolean)
    .join(' ');
  return { description, ...shapeOf(path, schema, place === undefined) };
}

function namesIn(schema: Schema): string[] {
  return ownFields(schema.items ?? schema.additionalProperties ?? schema).map(([name]) => name);
}

function shapeOf(path: string, schema: Schema, hasFields: boolean): object {
  const { items, additionalProperties } = schema;
  const own = ownFields(schema);
  const isSpeltOut = hasFields && own.length > 0;
  return {
    'x-kubernetes-preserve-unknown-fields': true,
    nullable: true,
    ...(items && { items: shapeOf(path, items, hasFields) }),
    ...(additionalProperties && { additionalProperties: shapeOf(path, additionalProperties, hasFields) }),
    ...(isSpeltOut && {
      properties: Object.fromEntries(own.map(([name, field]) => [name, fieldAt(`${path}.${name}`, field)])),
    }),
  };
}

/** kubectl shows every field without a type as an Object. */
function noteOn(schema: Schema): string | undefined {
  const { type, items, additionalProperties, $ref, isOpen } = schema;
  const member = items ?? additionalProperties;
  if (member) return member.type === 'string' ? '(strings)' : noteOn(member);
  if ($ref ?? isOpen) return `(Kubernetes's ${$ref ?? 'Container'})`;
  if (isKubernetesType(schema)) return `(${Object.keys(schema.properties ?? {}).join(', ')})`;
  if (schema['x-kubernetes-int-or-string']) return '(integer or string)';
  return type && type !== 'object' ? `(${type})` : undefined;
}
