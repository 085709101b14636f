import { parseTime, type NodeStatus, type Workflow } from '@tiphys/core';
import { valueAsYaml } from '../editor/manifest.ts';
import { sourceOf, specOf } from '../forms/parameters.ts';
import { attemptsOf, isPlainGroup, structureOf } from '../graph/structure.ts';

/** What two runs have under one name. */
export interface Pair<T> {
  name: string;
  a?: T;
  b?: T;
}

export function paired<T>(a: Workflow, b: Workflow, of: (workflow: Workflow) => ReadonlyMap<string, T>): Pair<T>[] {
  const [first, second] = [of(a), of(b)];
  return [...new Set([...first.keys(), ...second.keys()])].map((name) => ({
    name,
    a: first.get(name),
    b: second.get(name),
  }));
}

export function parametersIn(workflow: Workflow): Map<string, string> {
  const { parameters = [] } = specOf(workflow).arguments ?? {};
  return new Map(parameters.map((each) => [each.name, each.value ?? sourceOf(each) ?? each.valueFrom?.default ?? '']));
}

/** Each template as YAML, and the rest of the spec as one more. */
export function templatesIn(workflow: Workflow): Map<string, string> {
  const {
    templates = [],
    arguments: _arguments,
    suspend: _suspend,
    shutdown: _shutdown,
    ...settings
  } = specOf(workflow);
  const own = `/${workflow.spec.workflowTemplateRef?.name}/`;
  const referred = Object.entries(workflow.status?.storedTemplates ?? {}).filter(([key]) => !key.includes(own));
  const all = [
    ['the rest of the spec', settings] as const,
    ...templates.map((each) => [each.name ?? '', each] as const),
    ...referred,
  ];
  return new Map(all.map(([name, value]) => [name, valueAsYaml(value)]));
}

export interface Step {
  node: NodeStatus;
  attempts: number;
  ms?: number;
}

export function durationMsOf({ startedAt, finishedAt }: Partial<NodeStatus> | Workflow['status'] = {}):
  | number
  | undefined {
  const [start, end] = [parseTime(startedAt), parseTime(finishedAt)];
  return start === undefined || end === undefined ? undefined : end - start;
}

/** By their paths below the workflow, less the numbers of groups and attempts, which shift from run to run. */
export function stepsIn({ metadata, status }: Workflow): Map<string, Step> {
  const { nodes, holders } = structureOf(status?.nodes);
  const steps = new Map<string, Step>();
  for (const node of nodes.values()) {
    const isAttempt = node.nodeFlag?.retried && holders.get(node.id)?.type === 'Retry';
    if (node.name === metadata.name || isAttempt || isPlainGroup(nodes, node)) continue;
    const path = node.name.slice(metadata.name?.length).replaceAll(/\[\d+](?=\.)|\(\d+\)(?=[.[])/g, '');
    steps.set(path.replace(/^\./, ''), { node, attempts: attemptsOf(nodes, node).length || 1, ms: durationMsOf(node) });
  }
  return steps;
}

/** Times are stored in whole seconds, so a small difference says nothing. */
export function isMuchDifferent(a: number | undefined, b: number | undefined): boolean {
  return a !== undefined && b !== undefined && Math.abs(a - b) > Math.max(2000, 0.2 * Math.min(a, b));
}

export function differs({ a, b }: Pair<Step>): boolean {
  return a?.node.phase !== b?.node.phase || a?.attempts !== b?.attempts || isMuchDifferent(a?.ms, b?.ms);
}
