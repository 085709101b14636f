import { join } from 'node:path';
import { isKubernetesType, kinds, type Schema } from '@tiphys/core';
import { descriptionOf, ownFields } from '@tiphys/language';

export const fieldReferenceFile = join(import.meta.dirname, '../../docs/fields.md');

const introduction = `# Fields

<!-- Made by \`npm run generate\`, from the schemas and packages/language/src/descriptions.ts. -->

Every field that you can write. \`kubectl explain workflow.spec\` gives the same, and the fields of the status. A WorkflowTemplate and a
ClusterWorkflowTemplate have a workflow's spec. Text may hold [tags](expressions.md).
`;

/** A type that several fields have is described once: at these paths, or else where it first comes. */
const chapters = {
  Workflow: 'Workflow.spec',
  Parameter: 'Workflow.spec.templates.inputs.parameters',
  Artifact: 'Workflow.spec.templates.inputs.artifacts',
  Template: 'Workflow.spec.templates',
  Step: 'Workflow.spec.templates.steps',
  Task: 'Workflow.spec.templates.dag.tasks',
  CronWorkflow: 'CronWorkflow.spec',
  WorkflowEventBinding: 'WorkflowEventBinding.spec',
};

interface Place {
  chapter: string;
  /** Within the chapter. */
  fields: string[];
}

export function fieldReference(): string {
  const places = new Map<Schema, Place>();
  const roots = Object.entries(chapters).map(([chapter, path]) => ({ chapter, path, schema: schemaAt(path) }));
  for (const { chapter, schema } of roots) places.set(schema, { chapter, fields: [] });

  function linesOf(schema: Schema, path: string, { chapter, fields }: Place): string[] {
    const byName = ownFields(schema).toSorted(([a], [b]) => a.localeCompare(b, 'en'));
    return byName.flatMap(([name, field]) => {
      const member = memberOf(field);
      const [known, here] = [places.get(member), { chapter, fields: [...fields, name] }];
      const hasFields = ownFields(member).length > 0;
      if (hasFields && !known) places.set(member, here);
      const type = `${schema.required?.includes(name) ? 'required ' : ''}${typeOf(field, known && linkTo(known))}`;
      const line = `${'  '.repeat(fields.length)}- \`${name}\` (${type}): ${descriptionOf(`${path}.${name}`)}`;
      return [line, ...(hasFields && !known ? linesOf(member, `${path}.${name}`, here) : [])];
    });
  }

  const sections = roots.map(({ chapter, path, schema }) =>
    [`## ${chapter}`, '', ...linesOf(schema, path, { chapter, fields: [] }), ''].join('\n'),
  );
  return [introduction, ...sections].join('\n');
}

function schemaAt(path: string): Schema {
  const [kind, ...names] = path.split('.');
  const start: Schema = kinds[kind as keyof typeof kinds].schema;
  return names.reduce((schema, name) => memberOf(schema.properties?.[name] ?? schema), start);
}

function memberOf(schema: Schema): Schema {
  const member = schema.items ?? schema.additionalProperties;
  return member ? memberOf(member) : schema;
}

function linkTo({ chapter, fields }: Place): string {
  const link = `[${chapter}](#${chapter.toLowerCase()})`;
  return fields.length === 0 ? link : `${link}'s \`${fields.join('.')}\``;
}

function typeOf(schema: Schema, link: string | undefined): string {
  const { type, items, additionalProperties, $ref, isOpen } = schema;
  if (items) return `list of ${typeOf(items, link)}`;
  if (additionalProperties) return `map of ${typeOf(additionalProperties, link)}`;
  if (link) return link;
  if ($ref ?? isOpen) return `Kubernetes's ${$ref ?? 'Container'}`;
  if (isKubernetesType(schema)) return Object.keys(schema.properties ?? {}).join(', ');
  return schema['x-kubernetes-int-or-string'] ? 'integer or string' : (type ?? 'any');
}
