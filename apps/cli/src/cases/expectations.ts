import { isDeepStrictEqual } from 'node:util';
import {
  endsWithSteps,
  nodesOf,
  own,
  parseDuration,
  parseStepPath,
  parseTime,
  type NodeStatus,
  type Outputs,
  type Path,
} from '@tiphys/core';
import type { Plan } from '@tiphys/plan';
import { elapsed } from '../view/text.ts';
import { asText, type Case, type Expectation, type Fault, type Values } from './format.ts';

/** What a workflow and a step have in common. */
type End = Pick<NodeStatus, 'phase' | 'message' | 'startedAt' | 'finishedAt' | 'inputs' | 'outputs'> & {
  attempts?: number;
};

/** Where the plan is not what the case expects. Paths begin at its `expect`. */
export function unmet(plan: Plan, { template, expect }: Case): Fault[] {
  const { steps = {}, pods: _, ...ofWhole } = expect;
  const nodes = new PlannedNodes(plan);
  const whole = template ? nodes.named(template)[0] : nodes.workflow;
  const faults = [...differences(ofWhole, whole ?? {}, template ?? 'the workflow', [])];
  for (const [name, { count, ...expected }] of Object.entries(steps)) {
    const found = nodes.named(name);
    const path = ['steps', name];
    if (count !== undefined && count !== found.length)
      faults.push({ path: [...path, 'count'], message: `${name}: expected ${count} steps, got ${found.length}` });
    // A step that was never reached has no node.
    if (found.length === 0) faults.push(...differences(expected, { phase: 'Omitted', attempts: 0 }, name, path));
    for (const node of found) faults.push(...differences(expected, node, own(plan.steps, node.id)?.step ?? name, path));
  }
  return faults;
}

function* differences(expected: Expectation, got: End, subject: string, path: Path): Iterable<Fault> {
  const fault = (field: Path, wanted: unknown, actual: unknown, what = field.join('.')): Fault => ({
    path: [...path, ...field],
    message: `${subject}: expected ${what} ${JSON.stringify(wanted)}, got ${JSON.stringify(actual) ?? 'none'}`,
  });
  const { phase, message, attempts, duration } = expected;
  if (phase !== undefined && phase !== got.phase) yield fault(['phase'], phase, got.phase);
  if (message !== undefined && !got.message?.includes(message))
    yield fault(['message'], message, got.message, 'a message with');
  if (attempts !== undefined && attempts !== got.attempts) yield fault(['attempts'], attempts, got.attempts);
  const tookMs = (parseTime(got.finishedAt) ?? 0) - (parseTime(got.startedAt) ?? 0);
  if (duration !== undefined && parseDuration(duration) !== tookMs)
    yield fault(['duration'], duration, tookMs < 3_600_000 ? elapsed(got, 0) || '0s' : `${tookMs / 1000}s`);
  for (const side of ['inputs', 'outputs'] as const) {
    for (const [name, value] of Object.entries(expected[side] ?? {})) {
      const actual = valueIn(got[side], name);
      if (!isSame(value, actual)) yield fault([side, name], asText(value), actual);
    }
  }
}

function valueIn({ parameters, result, exitCode }: Outputs = {}, name: string): string | undefined {
  return parameters?.find((each) => each.name === name)?.value ?? own({ result, exitCode }, name);
}

/** A list or a map is compared as JSON, however that is spaced and ordered. */
function isSame(expected: Values[string], actual: string | undefined): boolean {
  if (actual === undefined || typeof expected !== 'object' || asText(expected) === actual)
    return asText(expected) === actual;
  try {
    return isDeepStrictEqual(expected, JSON.parse(actual));
  } catch {
    return false;
  }
}

class PlannedNodes {
  readonly #plan: Plan;
  readonly #nodes: NodeStatus[];
  readonly #names: ReadonlySet<string>;

  constructor(plan: Plan) {
    this.#plan = plan;
    this.#nodes = Object.values(nodesOf(plan.workflow.status));
    this.#names = new Set(this.#nodes.map(({ name }) => name));
  }

  /** Its outputs are the global ones, and those of its entry point. */
  get workflow(): End {
    const { metadata, status = {} } = this.#plan.workflow;
    const entry = this.#nodes.find(({ name }) => name === metadata.name)?.outputs;
    const parameters = [...(status.outputs?.parameters ?? []), ...(entry?.parameters ?? [])];
    return { ...status, phase: status.phase || undefined, outputs: { ...entry, parameters } };
  }

  /** A step stands for its attempts, and a loop's members for the loop. Earlier attempts count only if they are named. */
  named(name: string): (NodeStatus & End)[] {
    const { entrypoint, workflow } = this.#plan;
    const wanted = parseStepPath(name);
    const pathOf = (node: NodeStatus): string => entrypoint + node.name.slice(workflow.metadata.name?.length);
    const matches = this.#nodes.filter(
      (node) => node.type !== 'StepGroup' && endsWithSteps(parseStepPath(pathOf(node)), wanted),
    );
    const names = new Set(matches.map((node) => node.name));
    const holderOf = (node: NodeStatus): string | undefined => /^(.*)\([^()]*\)$/s.exec(node.name)?.[1];
    const loops = new Set(matches.filter(({ nodeFlag }) => !nodeFlag?.retried).map(holderOf));
    const steps = matches.filter(
      (node) => !loops.has(node.name) && !(node.nodeFlag?.retried && names.has(holderOf(node) ?? '')),
    );
    const latest = steps.filter((node) => !this.#isInEarlierAttempt(node));
    return (latest.length > 0 ? latest : steps).map((node) => ({ ...node, attempts: this.#attemptsOf(node) }));
  }

  #isInEarlierAttempt({ name }: NodeStatus): boolean {
    return name
      .matchAll(/\((\d+)\)/g)
      .some(({ 1: number, index }) => this.#names.has(`${name.slice(0, index)}(${Number(number) + 1})`));
  }

  #attemptsOf({ name, type }: NodeStatus): number {
    if (type !== 'Retry') return Number(type !== 'Skipped');
    let count = 0;
    while (this.#names.has(`${name}(${count})`)) count++;
    return count;
  }
}
