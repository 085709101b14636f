import { apiVersion, isRecord, type Path } from '@tiphys/core';
import { TASK_RESULTS } from '@tiphys/expr';
import { childField, fieldAt, typeOf, writtenKinds, type Field } from './fields.ts';
import { namesAt, outlineOf, textAt, valueAt } from './outline.ts';
import { isExpression, membersOf, placeOf, referredId, resourceOf, type Place, type Resource } from './place.ts';
import { calleeOf, catalogOf, variablesAt, type Catalog } from './variables.ts';

export interface Completion {
  label: string;
  kind: 'field' | 'name' | 'variable';
  /** What to write, if not the label. */
  insert?: string;
  type?: string;
  description?: string;
}

export interface Completions {
  /** Each replaces the text from here to the cursor. */
  start: number;
  items: Completion[];
}

/** Stands at the cursor, so that the parser makes a word there even where nothing has been typed. */
const cursor = 'TIPHYSCURSOR';

export function completionsAt(file: string, text: string, offset: number, others: readonly Resource[]): Completions {
  const before = text.slice(offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0, offset);
  const after = /.*/y.exec(text.slice(offset, offset + 1000))?.[0] ?? '';
  // A word alone on its line would run into the key below it.
  const isAlone = /^[\s-]*[\w-]*$/.test(before.slice(-1000)) && /^[\w-]*\s*$/.test(after);
  const marked = text.slice(0, offset) + cursor + (isAlone ? ': ' : '') + text.slice(offset);
  const resources = outlineOf(marked).documents.map((document, index) => resourceOf(document, file, index));
  const from = (pattern: RegExp): number => offset - (pattern.exec(before.slice(-200))?.[0].length ?? 0);

  for (const resource of resources) {
    const word = resource.words.find(
      ({ start, end, value }) => start <= offset && offset <= end && value.includes(cursor),
    );
    if (!word) continue;
    const catalog = catalogOf([...others, ...resources]);
    // Under a field that has no fields, the line holds its value after all.
    const holder = word.isKey ? word.path.slice(0, -1) : word.path;
    const field = fieldAt(resource.kind, holder);
    const place = placeOf(resource, holder);
    const typed = text.slice(word.start, offset);
    const tag = typed.lastIndexOf('{{') > typed.lastIndexOf('}}') ? typed.slice(typed.lastIndexOf('{{')) : undefined;
    if (tag?.startsWith('{{=') || (tag === undefined && isExpression(place))) {
      const quote = marked[word.start - 1] === "'" ? '"' : "'";
      return { start: from(/[\w.]*$/), items: variablesAt(place, catalog).map((name) => inExpression(name, quote)) };
    }
    if (tag)
      return {
        start: from(/[\w.-]*$/),
        items: variablesAt(place, catalog).map((label) => ({ label, kind: 'variable' })),
      };
    if (field?.schema.properties) {
      const written = valueAt(resource.value, ...holder);
      return { start: from(/\w*$/), items: word.isKey ? fieldsOf(field, written, /^\w*\s*:/.test(after)) : [] };
    }
    const isResult = place.field === 'depends' && /\.\w*$/.test(typed);
    const names = isResult
      ? TASK_RESULTS
      : field?.schema.type === 'boolean'
        ? ['true', 'false']
        : namesFor(place, holder, catalog);
    const labels = [...new Set(names)].filter((name) => !name.includes(cursor));
    return {
      start: from(/templateRef\.name|workflowTemplateRef|^$/.test(place.field ?? '') ? /[\w./-]*$/ : /[\w-]*$/),
      items: labels.map((label) => ({ label, kind: 'name' })),
    };
  }
  return { start: offset, items: [] };
}

function inExpression(name: string, quote: string): Completion {
  return { label: name, kind: 'variable', insert: name.replaceAll(/\.(\w*-[\w-]*|\d\w*)/g, `[${quote}$1${quote}]`) };
}

function fieldsOf(parent: Field, written: unknown, hasColon: boolean): Completion[] {
  return Object.entries(parent.schema.properties ?? {}).flatMap(([label, schema]): Completion | [] => {
    if ((isRecord(written) && Object.hasOwn(written, label)) || (label === 'status' && parent.schema.properties?.spec))
      return [];
    const { description } = childField(parent, label) ?? {};
    return { label, kind: 'field', insert: hasColon ? undefined : `${label}: `, type: typeOf(schema), description };
  });
}

function namesFor(place: Place, path: Path, catalog: Catalog): readonly string[] {
  const {
    resource,
    frames: [frame],
    call,
    field,
  } = place;
  const resources = [...catalog.resources()];
  const templatesOf = (id: string): string[] =>
    resources.filter((each) => each.id === id).flatMap(({ spec }) => namesAt(spec, 'templates'));
  const reference = valueAt(resource.value, ...path.slice(0, -1));
  if (path.join('.') === 'apiVersion') return [apiVersion];
  if (path.join('.') === 'kind') return writtenKinds;
  switch (field) {
    case 'entrypoint':
    case 'onExit':
    case 'template':
      return templatesOf(resource.library);
    case 'templateRef.template':
      return templatesOf(referredId(reference));
    case 'templateRef.name':
    case 'workflowTemplateRef.name': {
      const scope = referredId(reference).replace(/\/.*/s, '/');
      return resources.flatMap(({ id }) => (id.startsWith(scope) ? id.slice(scope.length) : []));
    }
    case 'depends':
    case 'dependencies':
    case 'dag.target':
      return membersOf(frame?.value).flatMap((task) => (task !== call && textAt(task, 'name')) || []);
    case 'arguments.parameters.name':
    case 'arguments.artifacts.name':
      return call ? namesAt(calleeOf(place, frame, call, catalog), 'inputs', field.split('.')[1] ?? '') : [];
    default:
      return [];
  }
}
