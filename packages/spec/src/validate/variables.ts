import { isRecord, kindOf, type Template, type WorkflowSpec, type WorkflowStep } from '@tiphys/core';
import { hasTags } from '@tiphys/expr';
import { Names } from './names.ts';
import { fieldsSet } from './rules.ts';

// Which variables exist where. docs/expressions.md lists them for users.

const WORKFLOW = [
  ...'name namespace uid mainEntrypoint serviceAccountName priority duration scheduledTime status failures'.split(' '),
  'creationTimestamp',
  'creationTimestamp.*',
  'parameters',
  'parameters.json',
  // Labels and annotations can be added on submission and while the workflow runs.
  'labels',
  'labels.*',
  'annotations',
  'annotations.*',
];
const NODE = ['id', 'ip', 'status', 'exitCode', 'startedAt', 'finishedAt', 'hostNodeName'];

export const LOOP_FIELDS = ['withItems', 'withParam', 'withSequence'] as const;

/** A template's metrics can read its outputs. */
export const OWN_OUTPUTS = new Names(['outputs.*']);
export const ANY_LOCAL = new Names(['inputs.*', 'outputs.*', 'steps.*', 'tasks.*', 'item.*', 'pod.name']);
export const ANY_SIBLING = new Names(['steps.*', 'tasks.*']);
const ANY_ITEM = new Names(['item.*']);
const ANY_OUTPUT = new Names([...NODE, 'outputs.*']);

export function isLoop(step: WorkflowStep): boolean {
  return fieldsSet(step, LOOP_FIELDS).length > 0;
}

export function isLeaf(template: Template): boolean {
  return !template.steps && !template.dag;
}

function named(prefix: string, items: readonly { name: string }[] = [], suffix = ''): string[] {
  return items.map(({ name }) => (hasTags(name) ? `${prefix}.*` : `${prefix}.${name}${suffix}`));
}

/** A reusable spec may read parameters that only the workflows that use it declare. */
export function workflowVariables(spec: WorkflowSpec, reusable: boolean): Names {
  const parameters = reusable ? ['parameters.*', 'outputs.*'] : named('parameters', spec.arguments?.parameters);
  return new Names([...WORKFLOW, ...parameters].map((name) => `workflow.${name}`));
}

export function templateVariables(template: Template): Names {
  const { inputs, outputs } = template;
  const ofLeaf = [
    'pod.name',
    ...named('inputs.artifacts', inputs?.artifacts, '.path'),
    ...named('outputs.artifacts', outputs?.artifacts, '.path'),
    ...named('outputs.parameters', outputs?.parameters, '.path'),
  ];
  return new Names([
    'steps.name',
    'tasks.name',
    'inputs.parameters',
    ...named('inputs.parameters', inputs?.parameters),
    ...named('inputs.artifacts', inputs?.artifacts),
    ...(isLeaf(template) ? ofLeaf : []),
  ]);
}

export function itemVariables({ withItems, withParam }: WorkflowStep): Names | undefined {
  if (withParam) return ANY_ITEM;
  if (!withItems) return undefined;
  const keys = new Set(withItems.flatMap((item) => (isRecord(item) ? Object.keys(item) : [])));
  return new Names([...keys].map((key) => `item.${key}`));
}

/** What follows `steps.NAME.` or `tasks.NAME.` for a step that runs this template, if it is known which. */
export function stepVariables(template: Template | undefined): Names {
  // A plugin may return outputs that its template does not declare.
  if (!template || template.plugin) return ANY_OUTPUT;
  const { outputs } = template;
  const hasResult = (isLeaf(template) && kindOf(template) !== 'suspend') || outputs?.result !== undefined;
  return new Names([
    ...NODE,
    ...(hasResult ? ['outputs.result'] : []),
    ...named('outputs.parameters', outputs?.parameters),
    ...named('outputs.artifacts', outputs?.artifacts),
  ]);
}
