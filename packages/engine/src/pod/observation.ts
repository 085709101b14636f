import type { Pod, WorkflowTaskResult } from '@tiphys/core';
import { taskResultName, type ContainerExit, type Report } from '@tiphys/step-protocol';
import { readUnsignedResult } from '../from-argo/task-results.ts';
import { exitMessage, statusesOf, type Statuses, type Termination } from './container-states.ts';
import { factsOf, type StepFacts } from './facts.ts';
import { readFrame, readSignedResult } from './report.ts';

const killedExitCode = 137;
const notTheExecutors =
  "the WorkflowTaskResult with the step's outputs is gone, or was changed after the executor wrote it. Steps need " +
  'no rights on workflowtaskresults.argoproj.io but create and patch, and none on pods.';

/** The only task result that can speak for the pod. */
export function taskResultNameOf(pod: Pod, nodeId: string): string {
  const { reportKey } = factsOf(pod);
  return reportKey ? taskResultName(nodeId, reportKey) : nodeId;
}

type Reading = Pick<Observation, 'report' | 'latest' | 'lacksTaskResult'>;

/** A pod, with all that it and its task result say read once. */
export class Observation {
  readonly pod: Pod;
  readonly facts: StepFacts;
  readonly statuses: Statuses;
  /** The executor's container, once it has had its last word. */
  readonly endedExecutor: (Termination & { name: string }) | undefined;
  /** That last word. It has an `error` unless the executor finished its work. */
  readonly report: Report | undefined;
  /** The report, or else what the executor last said while it ran. It tells what was saved, and never of success. */
  readonly latest: Report | undefined;
  /** A fuller report is, or should be, in a task result that has not been seen. */
  readonly lacksTaskResult: boolean;

  constructor(pod: Pod, taskResult: WorkflowTaskResult | undefined) {
    this.pod = pod;
    this.facts = factsOf(pod);
    this.statuses = statusesOf(pod);
    this.endedExecutor = this.#findEndedExecutor();

    const framed = readFrame(this.endedExecutor?.message);
    const { reportKey } = this.facts;
    const read = reportKey ? this.#readSigned(framed, taskResult, reportKey) : this.#readUnsigned(framed, taskResult);
    this.report = read.report?.isInterim ? { ...read.report, error: this.#cutShort() } : read.report;
    this.latest = this.report ?? read.latest;
    this.lacksTaskResult = read.lacksTaskResult;
  }

  /** Only the executor can write its termination message, so where there is one it says which task result counts. */
  #readSigned(framed: Report | undefined, taskResult: WorkflowTaskResult | undefined, key: string): Reading {
    if (framed && !framed.digests) return { report: framed, latest: undefined, lacksTaskResult: false };
    const { report: latest, digest = '' } = readSignedResult(taskResult, key) ?? {};
    if (framed?.digests) {
      const report = framed.digests.includes(digest) ? latest : { ...framed, error: notTheExecutors };
      return { report, latest, lacksTaskResult: digest !== framed.digests.at(-1) };
    }
    const isOnlyChannel = this.endedExecutor !== undefined && this.facts.virtual === true;
    const report = isOnlyChannel && !latest?.isInterim ? latest : undefined;
    return { report, latest, lacksTaskResult: isOnlyChannel && !report };
  }

  /** A plain step, or one that Argo or an earlier version started. */
  #readUnsigned(framed: Report | undefined, taskResult: WorkflowTaskResult | undefined): Reading {
    const isElsewhere = this.endedExecutor !== undefined && (framed ? framed.inTaskResult : this.facts.virtual);
    const report = isElsewhere ? readUnsignedResult(taskResult) : framed;
    const latest = this.facts.executors.length > 0 ? { progress: taskResult?.progress } : undefined;
    return { report, latest, lacksTaskResult: Boolean(isElsewhere) && !report };
  }

  #cutShort(): string | undefined {
    const ended = this.endedExecutor;
    const cause = ended && exitMessage({ ...ended, message: undefined });
    return ended && `${ended.name}: the executor ended without reporting all of the step's outputs: ${cause}`;
  }

  /**
   * The launcher's word counts for more than the container's. A virtual node can report exit code 0 for a failed
   * container, and a launcher can be killed after its command has ended, while it copies the outputs.
   */
  terminationOf(name: string): Termination | undefined {
    const terminated = this.statuses.get(name)?.state?.terminated;
    if (!terminated) return undefined;
    const { code, detail } = this.exitOf(name) ?? {};
    const isInDoubt = terminated.exitCode === 0 || (terminated.exitCode === killedExitCode && this.#hasRun(name));
    const exitCode = isInDoubt ? (code ?? terminated.exitCode) : terminated.exitCode;
    return { ...terminated, exitCode, message: terminated.message?.trim() || detail };
  }

  #hasRun(name: string): boolean {
    return ['ran', 'interrupted'].includes(this.exitOf(name)?.ending ?? '');
  }

  exitOf(name: string): ContainerExit | undefined {
    return this.latest?.exits?.find(({ container }) => container === name);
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
