import { parseTime, type Workflow } from '@tiphys/core';

export interface Run {
  workflow: Workflow;
  start: number;
  seconds: number;
}

/** Those that have ended, oldest first. */
export function runsAmong(workflows: readonly Workflow[]): Run[] {
  const runs = workflows.flatMap((workflow) => {
    const [start, end] = [parseTime(workflow.status?.startedAt), parseTime(workflow.status?.finishedAt)];
    return start === undefined || end === undefined ? [] : { workflow, start, seconds: (end - start) / 1000 };
  });
  return runs.sort((a, b) => a.start - b.start);
}

/** The least duration that this share of the runs stays within. */
export function percentileOf(runs: readonly Run[], share: number): number | undefined {
  return runs.map(({ seconds }) => seconds).sort((a, b) => a - b)[Math.ceil(share * runs.length) - 1];
}

export function resourcesOf(runs: readonly Run[]): string[] {
  return [...new Set(runs.flatMap(({ workflow }) => Object.keys(workflow.status?.resourcesDuration ?? {})))].sort();
}
