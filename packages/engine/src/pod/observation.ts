import type { Pod, WorkflowTaskResult } from '@tiphys/core';
import { statusesOf, type Statuses, type Termination } from './container-states.ts';
import { factsOf, type StepFacts } from './facts.ts';
import type { ContainerExit, Report } from './protocol.ts';
import { readFrame, readTaskResult } from './report.ts';

/** A pod, with all that it and its task result say read once. */
export class Observation {
  readonly pod: Pod;
  readonly facts: StepFacts;
  readonly statuses: Statuses;
  /** The executor's container, once it has had its last word. */
  readonly endedExecutor: (Termination & { name: string }) | undefined;
  readonly report: Report | undefined;
  /** The report is, or should be, in a task result that has not been seen. */
  readonly lacksTaskResult: boolean;

  constructor(pod: Pod, taskResult: WorkflowTaskResult | undefined) {
    this.pod = pod;
    this.facts = factsOf(pod);
    this.statuses = statusesOf(pod);
    this.endedExecutor = this.#findEndedExecutor();

    const framed = readFrame(this.endedExecutor?.message);
    const isElsewhere = this.endedExecutor !== undefined && (framed ? framed.inTaskResult : this.facts.virtual);
    this.report = isElsewhere ? readTaskResult(taskResult) : framed;
    this.lacksTaskResult = Boolean(isElsewhere) && !this.report;
  }

  /** A virtual node can report exit code 0 for a failed container, so the launcher's word counts for more. */
  terminationOf(name: string): Termination | undefined {
    const terminated = this.statuses.get(name)?.state?.terminated;
    const { code = 0, detail } = this.exitOf(name) ?? {};
    return (
      terminated && { ...terminated, exitCode: terminated.exitCode || code, message: terminated.message || detail }
    );
  }

  exitOf(name: string): ContainerExit | undefined {
    return this.report?.exits?.find(({ container }) => container === name);
  }

  #findEndedExecutor(): (Termination & { name: string }) | undefined {
    const { executors } = this.facts;
    for (const name of executors) {
      const terminated = this.statuses.get(name)?.state?.terminated;
      // One that only loads the inputs has nothing to say unless it fails.
      if (terminated && (terminated.exitCode !== 0 || name === executors.at(-1))) return { ...terminated, name };
    }
    return undefined;
  }
}
