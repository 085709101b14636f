// What Argo's language lacks, added to a generated workflow. None of it may change which steps run, or how they end.
import { stepsIn, type Parameter, type Template } from '@tiphys/core';
import type { Random } from '../random.ts';
import type { Plan } from './plan.ts';

export const secretKeyRef = { name: 'credentials', key: 'token' };
export const webhook = 'hook';
export const notifications = {
  url: 'http://ui.invalid',
  services: { [webhook]: { format: 'cloudevents', url: 'http://hook.invalid' } },
} as const;

const token = '{{inputs.parameters.token}}';

export function addExtensions(random: Random, plan: Plan): void {
  const { metadata } = plan.workflow;
  if (random.chance(0.5))
    metadata.annotations = { ...metadata.annotations, [`notifications.argoproj.io/subscribe.${webhook}`]: '' };
  if (random.chance(0.5)) addSecret(plan);
  for (const template of plan.templates.values()) {
    if (random.chance(0.3)) addSchemas(template);
    addFanIn(template, plan);
  }
}

/** It passes from the workflow's arguments through every call. */
function addSecret({ workflow, templates }: Plan): void {
  workflow.spec.arguments?.parameters?.push({ name: 'token', valueFrom: { secretKeyRef } });
  for (const template of templates.values()) {
    template.inputs = { parameters: [...(template.inputs?.parameters ?? []), { name: 'token' }] };
    template.container &&= { ...template.container, env: [{ name: 'TOKEN', value: token }] };
    for (const step of stepsIn(template)) step.arguments?.parameters?.push({ name: 'token', value: token });
  }
}

function addSchemas(template: Template): void {
  const typed = (parameter: Parameter): Parameter =>
    ['in', 'out'].includes(parameter.name) ? { ...parameter, schema: { type: 'integer', minimum: 0 } } : parameter;
  template.inputs = { parameters: template.inputs?.parameters?.map(typed) };
  template.outputs &&= { ...template.outputs, parameters: template.outputs.parameters?.map(typed) };
}

/** A template gives the artifacts of its first loop over a pod that has outputs. Each one's key is its step's input. */
function addFanIn(template: Template, { templates }: Plan): void {
  for (const { name, template: called = '', withItems, withParam, withSequence } of stepsIn(template)) {
    const { container, outputs } = templates.get(called) ?? {};
    if (!(withItems ?? withParam ?? withSequence) || !container || !outputs) continue;
    outputs.artifacts = [
      { name: 'part', path: '/part', s3: { endpoint: 'store.invalid', bucket: 'parts', key: 'part' } },
    ];
    const from = `{{${template.dag ? 'tasks' : 'steps'}.${name}.outputs.artifacts.part}}`;
    template.outputs = { ...template.outputs, artifacts: [{ name, from, optional: true }] };
    return;
  }
}
