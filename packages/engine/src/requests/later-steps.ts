// What the text of a steps or DAG template says of the steps that come after one of its own.
import { stepsIn, type DagTask, type NodePhase, type Template, type WorkflowStep } from '@tiphys/core';
import { evaluateDepends, parseDepends, type TaskResult } from '@tiphys/expr';
import { referencesUnder } from '../scope/result-readers.ts';

const resultsOf: Partial<Record<NodePhase, TaskResult[]>> = {
  Succeeded: ['Succeeded', 'AnySucceeded'],
  Failed: ['Failed', 'AllFailed'],
  Error: ['Errored'],
};

/** Whether a task is sure to be omitted once `step` has ended so. */
export function isOmittedAfter(task: DagTask, { name, continueOn }: WorkflowStep, phase: NodePhase): boolean {
  if (!task.depends) {
    const goesOn = phase === 'Succeeded' || (phase === 'Failed' ? continueOn?.failed : continueOn?.error);
    return !goesOn && task.dependencies?.includes(name) === true;
  }
  if (task.depends.includes('{{')) return false;
  const depends = parseDepends(task.depends);
  const holdsIf = (others: boolean): boolean =>
    evaluateDepends(depends, (of, result) => (of === name ? resultsOf[phase]?.includes(result) === true : others));
  return depends.tasks.includes(name) && !holdsIf(true) && !holdsIf(false);
}

/** Whether `other` is written to run only when `step` has failed. */
export function isRollBack(other: DagTask, step: WorkflowStep): boolean {
  const { when = '' } = other;
  const asks = ['status', 'exitCode'].some((field) => when.includes(`.${step.name}.${field}`));
  return (asks && /Failed|Error|!=|>/.test(when)) || isOmittedAfter(other, step, 'Succeeded');
}

export interface Readers {
  caller: Template;
  /** Whether a step is yet to be worked out. */
  isToCome(step: DagTask): boolean;
  /** The template that a step calls. */
  calleeOf(step: DagTask): Template | undefined;
}

/**
 * What the caller cannot do without of a step that has succeeded, with who reads it. The keys are such as
 * `outputs.parameters.NAME`, `outputs.artifacts.NAME`, `outputs.result` and `ip`.
 */
export function neededOf(step: WorkflowStep, readers: Readers): Map<string, string> {
  const { caller } = readers;
  const needed = new Map<string, string>();
  const prefix = `${caller.dag ? 'tasks' : 'steps'}.${step.name}.`;
  const note = (text: unknown, reader: string): void => {
    for (const { name, optional } of referencesUnder(text, step.name)) {
      const [key] = /^(ip$|outputs\.(result$|(parameters|artifacts)\.[^.]+))/.exec(name.slice(prefix.length)) ?? [];
      if (key && !optional && name.startsWith(prefix)) needed.set(key, needed.get(key) ?? reader);
    }
  };

  for (const other of stepsIn(caller)) {
    if (!readers.isToCome(other) || isRollBack(other, step)) continue;
    const inputs = readers.calleeOf(other)?.inputs?.artifacts;
    const artifacts = other.arguments?.artifacts?.filter(
      ({ name, optional }) => !optional && !inputs?.some((input) => input.name === name && input.optional),
    );
    // Hooks other than the exit handler may never fire.
    const text = { ...other, hooks: other.hooks?.exit, arguments: { ...other.arguments, artifacts } };
    note(text, `step "${other.name}"`);
  }
  const { parameters = [], artifacts = [] } = caller.outputs ?? {};
  const certain = [
    parameters.filter(({ valueFrom }) => valueFrom?.default === undefined),
    artifacts.filter(({ optional }) => !optional),
  ];
  note(certain, `the outputs of template "${caller.name}"`);
  return needed;
}
