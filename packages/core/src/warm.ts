// Warm steps, as far as clients know them: the annotations that ask for workers, and the lines of a worker's log.
import { annotations, labels } from './labels.ts';

type Annotations = Readonly<Record<string, string>> | undefined;

/** The value of the component label on workers' pods and TaskSets. */
export const workerComponent = 'worker';
export const workerLimits = { usual: 8, most: 100 } as const;

export function workersSelector(workflowName: string | undefined): string {
  return `${labels.workflow}=${workflowName},${labels.component}=${workerComponent}`;
}

/** What is wrong with the two annotations, by key. */
export function warmProblems(given: Annotations): [key: string, problem: string][] {
  const { [annotations.warm]: warm = 'true', [annotations.warmWorkers]: workers = '1' } = given ?? {};
  const problems: [string, string][] = [];
  if (warm !== 'true' && warm !== 'false') problems.push([annotations.warm, 'must be "true" or "false"']);
  if (!/^[1-9]\d*$/.test(workers) || Number(workers) > workerLimits.most)
    problems.push([annotations.warmWorkers, `must be a whole number from 1 to ${workerLimits.most}`]);
  return problems;
}

/** Each of the two annotations from the first place that has it. */
export function warmAnnotationsOf(...places: Annotations[]): Record<string, string> {
  const found = [annotations.warm, annotations.warmWorkers].flatMap((key): [string, string][] => {
    const value = places.find((place) => place?.[key] !== undefined)?.[key];
    return value === undefined ? [] : [[key, value]];
  });
  return Object.fromEntries(found);
}

/** What a worker puts before each line of a step: its pod's name less the workflow's, and its run after the first. */
export function logPrefixOf(workflowName: string, podName: string, attempt: string): string {
  const run = Number.parseInt(attempt);
  return `[${podName.slice(workflowName.length + 1) || 'main'}${run > 0 ? `#${run}` : ''}] `;
}

export interface StepLine {
  podName: string;
  run: number;
  text: string;
}

/** Undefined for a line that is the worker's own. A timestamp before the prefix stays with the text. */
export function readStepLine(workflowName: string, line: string): StepLine | undefined {
  const [head, time = '', step, run = '0'] = /^(\d\S*Z )?\[([\w.-]+)(?:#(\d+))?\] /.exec(line) ?? [];
  if (head === undefined) return undefined;
  const podName = step === 'main' ? workflowName : `${workflowName}-${step}`;
  return { podName, run: Number(run), text: time + line.slice(head.length) };
}
