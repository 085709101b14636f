// What a path in a document means: which template, step and call it is in. Values here are unchecked.
import type { Path } from '@tiphys/core';
import { scopeOf } from '@tiphys/spec';
import { listAt, textAt, valueAt, type Document } from './outline.ts';

export interface Resource extends Document {
  kind: string;
  /** Tells it from every other. That of a template's resource is as a reference would name it. */
  id: string;
  /** The ID of the resource in which its bare template names are looked up. */
  library: string;
  specPath: Path;
  spec: unknown;
}

export interface Template {
  /** Tells it from every other. */
  id: string;
  value: unknown;
}

/** A template, with the step or task of it that the path leads into. */
export interface Frame extends Template {
  step?: unknown;
}

export interface Place {
  resource: Resource;
  /** From the inside out. There are several in an inline template. */
  frames: Frame[];
  /** The step, task or hook, whichever is nearest. */
  call?: unknown;
  isHook: boolean;
  /** The keys from the call, or else the template, or else the spec. It is undefined outside the spec. */
  field?: string;
}

export function resourceOf(document: Document, file: string, index: number): Resource {
  const kind = textAt(document.value, 'kind');
  const name = textAt(document.value, 'metadata', 'name');
  const isShared = name && /^(Cluster)?WorkflowTemplate$/.test(kind);
  const id = isShared ? scopeOf({ name, clusterScope: kind.startsWith('Cluster') }) : `${file}#${index}`;
  const specPath =
    kind === 'CronWorkflow'
      ? ['spec', 'workflowSpec']
      : kind === 'WorkflowEventBinding'
        ? ['spec', 'submit']
        : ['spec'];
  const spec = valueAt(document.value, ...specPath);
  const reference = valueAt(spec, 'workflowTemplateRef');
  return { ...document, kind, id, library: reference ? referredId(reference) : id, specPath, spec };
}

export function referredId(reference: unknown): string {
  return scopeOf({
    name: textAt(reference, 'name'),
    clusterScope: /^(true|yes|on|y)$/i.test(textAt(reference, 'clusterScope')),
  });
}

export function templateId(resourceId: string, name: string): string {
  return `${resourceId} ${name}`;
}

/** The ID of the template that a step, task or hook of this template runs. */
export function calleeId({ library }: Resource, caller: Template | undefined, call: unknown): string {
  const reference = valueAt(call, 'templateRef');
  if (valueAt(call, 'inline')) return `${caller?.id}/${textAt(call, 'name')}`;
  return reference
    ? templateId(referredId(reference), textAt(reference, 'template'))
    : templateId(library, textAt(call, 'template'));
}

export function membersOf(template: unknown): unknown[] {
  return [...listAt(template, 'steps').flat(), ...listAt(template, 'dag', 'tasks')];
}

export function placeOf(resource: Resource, path: Path): Place {
  const { specPath, spec } = resource;
  const frames: Frame[] = [];
  if (!specPath.every((key, index) => path[index] === key)) return { resource, frames, isHook: false };
  let rest = path.slice(specPath.length);
  let entered: Template | undefined;
  if (rest[0] === 'templates' && rest.length > 1) {
    const value = valueAt(spec, ...rest.slice(0, 2));
    entered = { id: templateId(resource.id, textAt(value, 'name')), value };
    rest = rest.slice(2);
  }
  while (entered) {
    const frame: Frame = entered;
    frames.unshift(frame);
    entered = undefined;
    if (rest.length < 3 || !(rest[0] === 'steps' || (rest[0] === 'dag' && rest[1] === 'tasks'))) break;
    frame.step = valueAt(frame.value, ...rest.slice(0, 3));
    rest = rest.slice(3);
    if (rest[0] !== 'inline' || rest.length < 2) break;
    entered = { id: calleeId(resource, frame, frame.step), value: valueAt(frame.step, 'inline') };
    rest = rest.slice(1);
  }
  const owner = frames[0] ? frames[0].step : spec;
  const isHook = owner !== undefined && rest[0] === 'hooks' && rest.length > 2;
  const call = isHook ? valueAt(owner, ...rest.slice(0, 2)) : frames[0]?.step;
  const field = rest
    .slice(isHook ? 2 : 0)
    .filter((key) => typeof key === 'string')
    .join('.');
  return { resource, frames, call, isHook, field };
}

/** Whether the field is an expression as a whole, and needs no braces. */
export function isExpression({ field = '' }: Place): boolean {
  return /(^|\.)(expression|fromExpression|failureStrategy\.when)$/.test(field);
}
