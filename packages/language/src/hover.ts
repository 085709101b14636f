import { annotations, templateKinds } from '@tiphys/core';
import { fieldAt, typeOf } from './fields.ts';
import { namesAt, textAt, valueAt, type Word } from './outline.ts';
import type { Mention } from './symbols.ts';

// All of it is plain text, since much comes from users' files.

export function describeField(kind: string, { path, value }: Word): string | undefined {
  const field = fieldAt(kind, path);
  return field && lines(`${value}: ${typeOf(field.schema)}`, field.description);
}

export function describeDefinition({ kind, name, defines }: Mention): string {
  const given = (label: string, ...path: string[]): string =>
    textAt(defines, ...path) && `${label}: ${textAt(defines, ...path)}`;
  const listed = (label: string, names: string[]): string => (names.length > 0 ? `${label}: ${names.join(', ')}` : '');
  const side = (field: string): string[] => [
    ...namesAt(defines, field, 'parameters'),
    ...namesAt(defines, field, 'artifacts'),
  ];
  switch (kind) {
    case 'resource':
      return lines(
        `${textAt(defines, 'kind')} ${name}`,
        textAt(defines, 'metadata', 'annotations', annotations.description),
        listed('Templates', namesAt(defines, 'spec', 'templates')),
      );
    case 'template': {
      const type = templateKinds.find((each) => valueAt(defines, each) !== undefined) ?? '';
      return lines(
        `${type} template ${name}`.trim(),
        given('Image', type, 'image'),
        listed('Inputs', side('inputs')),
        listed('Outputs', side('outputs')),
      );
    }
    case 'step':
      return lines(
        `step ${name}`,
        given('Template', 'template'),
        given('Template', 'templateRef', 'template'),
        given('Depends', 'depends'),
        given('When', 'when'),
      );
    default:
      return lines(
        `${kind} ${name}`,
        textAt(defines, 'description'),
        given('Value', 'value'),
        given('Default', 'default'),
        given('Path', 'path'),
        given('Path', 'valueFrom', 'path'),
      );
  }
}

function lines(...all: (string | undefined)[]): string {
  return all.filter(Boolean).join('\n');
}
