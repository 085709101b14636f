// Which lines of a worker's log are a step's. A step that runs again keeps its name, and its earlier lines stay.
import {
  nodesOf,
  owningWorkflow,
  podName,
  readStepLine,
  runNumber,
  type Pod,
  type StepLine,
  type Workflow,
} from '@tiphys/core';
import { historyOf, type SupersededAttempt } from '../graph/history.ts';
import { statusesOf } from '../pod/container-states.ts';

/** Tells the lines of the steps that the workflow has now from those of attempts that were superseded. */
export function currentLinesOf(workflow: Workflow, worker: Pod): (line: StepLine) => boolean {
  const run = runNumber(workflow);
  if (run === 0) return () => true;
  const supersededIn = new Map(historyOf(workflow).attempts.map((each) => [podName(workflow, each.node), each.run]));
  // The history keeps only so much, and nothing of a retry by the stock CLI.
  const { finishedAt } = statusesOf(worker).get('main')?.state?.terminated ?? {};
  const steps = Object.values(nodesOf(workflow.status)).filter(({ type }) => type === 'Pod');
  const kept = steps.filter(({ startedAt = '' }) => !finishedAt || startedAt <= finishedAt);
  const names = new Set(kept.map((node) => podName(workflow, node)));
  return (line) => line.run >= run || (line.run >= (supersededIn.get(line.podName) ?? 0) && names.has(line.podName));
}

/** One step's lines in the logs of the workers: those of its latest attempt, or of one that `run` superseded. */
export async function readStepLog(
  workflow: Workflow,
  { node, run }: Pick<SupersededAttempt, 'node'> & { run?: number },
  workers: readonly Pod[],
  read: (worker: Pod) => Promise<string>,
): Promise<string[]> {
  const name = podName(workflow, node);
  const found: StepLine[][] = [];
  for (const worker of workers) {
    const { state } = statusesOf(worker).get('main') ?? {};
    if (owningWorkflow(worker)?.uid !== workflow.metadata.uid || !(state?.running ?? state?.terminated?.containerID))
      continue;
    const isWanted = run === undefined ? currentLinesOf(workflow, worker) : (line: StepLine) => line.run < run;
    const all = (await read(worker))
      .split('\n')
      .flatMap((line) => readStepLine(workflow.metadata.name ?? '', line) ?? []);
    found.push(all.filter((line) => line.podName === name && isWanted(line)));
  }
  const latest = found.flat().reduce((most, line) => Math.max(most, line.run), 0);
  return found.flat().flatMap((line) => (line.run === latest ? line.text : []));
}
