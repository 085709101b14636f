import { stripVTControlCharacters } from 'node:util';
import {
  annotations,
  blamedId,
  isFinished,
  nodesOf,
  own,
  templateNameOf,
  type NodeStatus,
  type Parameter,
  type WorkflowStatus,
} from '@tiphys/core';
import type { Plan } from '@tiphys/plan';
import { stringify } from 'yaml';
import { inRunningOrder } from '../view/steps.ts';
import { printable } from '../view/text.ts';
import { drawPlan } from '../view/tree.ts';

const mostNeeds = 3;

export function phaseOf({ phase }: NodeStatus | WorkflowStatus = {}): string {
  return phase && isFinished(phase) ? phase : 'Undecided';
}

function listed(needs: readonly string[]): string {
  const more = needs.length - mostNeeds;
  return needs.slice(0, mostNeeds).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

export function treeOf(plan: Plan): string[] {
  return drawPlan(plan.workflow, (node) => [placeOf(plan, node), messageOf(plan, node)].filter(Boolean).join('; '));
}

function placeOf({ steps }: Plan, node: NodeStatus): string | undefined {
  const { warm, whyNotWarm } = own(steps, node.id) ?? {};
  return warm ? 'warm' : whyNotWarm && `in a pod of its own, since ${whyNotWarm}`;
}

/** The tree and a last line. With `pods` they are comments above the pods, so that the whole is YAML. */
export function planAsText(plan: Plan, { pods }: { pods?: boolean }): string {
  const tree = [...treeOf(plan), conclusionOf(plan)];
  if (!pods) return tree.join('\n');
  const comments = tree.map((line) => `# ${stripVTControlCharacters(line)}`).join('\n');
  const documents = [...plan.pods, ...plan.workers].map((pod) => {
    const step = own(plan.steps, pod.metadata.annotations?.[annotations.nodeId] ?? '')?.step ?? 'a worker';
    return `# ${printable(step)}\n${stringify(pod, { version: '1.1', aliasDuplicateObjects: false, lineWidth: 0 })}`;
  });
  return [`${comments}\n`, ...documents].join('---\n').trimEnd();
}

export function planAsJson(plan: Plan, { pods }: { pods?: boolean }): object {
  const { metadata, status } = plan.workflow;
  const nodes = inRunningOrder(nodesOf(status), metadata.name).map((node) => ({
    name: node.name,
    ...own(plan.steps, node.id),
    // The engine has not looked at the template of a step that it never began.
    type: isFinished(node.phase) || node.type !== 'Skipped' ? node.type : undefined,
    template: templateNameOf(node) || undefined,
    phase: phaseOf(node),
    message: messageOf(plan, node),
    inputs: valuesOf(node.inputs?.parameters),
    outputs: valuesOf(node.outputs?.parameters, node.outputs?.result),
  }));
  return {
    name: metadata.name,
    phase: phaseOf(status),
    needs: needsOf(plan),
    nodes,
    ...(pods && { pods: [...plan.pods, ...plan.workers] }),
  };
}

function valuesOf(parameters: readonly Parameter[] = [], result?: string): object | undefined {
  const all = result === undefined ? parameters : [...parameters, { name: 'result', value: result }];
  return all.length > 0 ? Object.fromEntries(all.map(({ name, value }) => [name, value])) : undefined;
}

export function needsOf({ steps }: Plan): string[] {
  return [...new Set(Object.values(steps).flatMap(({ needs }) => needs ?? []))];
}

function messageOf({ steps }: Plan, node: NodeStatus): string | undefined {
  const needs = own(steps, node.id)?.needs;
  if (needs) return `undecided: hangs on ${listed(needs)}`;
  if (!isFinished(node.phase)) return node.type === 'Skipped' ? 'waits for an undecided step' : undefined;
  const child = own(steps, blamedId(node.message) ?? '');
  return child ? `${child.step} failed` : node.message;
}

function conclusionOf(plan: Plan): string {
  const { status } = plan.workflow;
  const count = plan.pods.length;
  const warm = Object.values(plan.steps).filter((step) => step.warm).length;
  const inWorkers = warm > 0 ? ` and ${warm} warm ${warm === 1 ? 'step' : 'steps'}` : '';
  const pods = `${count} ${count === 1 ? 'pod' : 'pods'}${inWorkers}`;
  if (isFinished(status?.phase)) return `Would end as ${status?.phase}, after ${pods}.`;
  const remedy = 'Give outputs with --output STEP.NAME=VALUE.';
  return printable(`Undecided after ${pods}: it hangs on ${listed(needsOf(plan))}. ${remedy}`);
}
