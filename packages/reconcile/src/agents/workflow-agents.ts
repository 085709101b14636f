import { isFinished, messageOf, type Pod, type WorkflowIdentity, type WorkflowTaskSet } from '@tiphys/core';
import { isLaterAttempt, placeTask, taskSetOfPod, type TaskEntry, type TaskRequest } from '@tiphys/engine';
import { Agent } from './agent.ts';
import { type Workload, giveUp, isOpen, type Assignment } from './assignment.ts';
import type { AgentsOptions } from './options.ts';
import { WorkflowGoneError } from './owned-objects.ts';

/** The tasks of one workflow and the agents that run them. */
export class WorkflowAgents {
  readonly #workflow: WorkflowIdentity;
  readonly #options: AgentsOptions;
  readonly #wakeAfter: (delayMs: number) => void;
  readonly #assignments = new Map<string, Assignment>();
  /** Tasks that are dropped but perhaps not yet pruned. */
  readonly #dropped = new Map<string, { nodeId: string; attempt: string }>();
  /** By the name of their TaskSet. */
  readonly #agents = new Map<string, Agent>();
  #entries = new Map<string, TaskEntry>();

  constructor(workflow: WorkflowIdentity, options: AgentsOptions, wakeAfter: (delayMs: number) => void) {
    this.#workflow = workflow;
    this.#options = options;
    this.#wakeAfter = wakeAfter;
  }

  get entries(): ReadonlyMap<string, TaskEntry> {
    return this.#entries;
  }

  get isIdle(): boolean {
    const hasTasks = this.#assignments.size + this.#dropped.size + this.#entries.size > 0;
    return !hasTasks && this.#agents.values().every((agent) => agent.isIdle);
  }

  /** Returns whether the task is new. */
  assign(request: TaskRequest): boolean {
    const { nodeId, attempt } = request;
    const earlier = this.#assignments.get(nodeId)?.request.attempt;
    if (earlier === attempt) return false;
    if (earlier !== undefined) this.drop(nodeId, earlier);
    this.#dropped.delete(taskKey(nodeId, attempt));

    const assignment: Assignment = { request };
    this.#assignments.set(nodeId, assignment);
    const { pluginsEnabled, workflowPluginsEnabled = pluginsEnabled } = this.#options;
    try {
      assignment.placement = placeTask(request, { installed: pluginsEnabled, inWorkflows: workflowPluginsEnabled });
      this.#agent(assignment.placement.taskSet);
    } catch (error) {
      giveUp([assignment], messageOf(error));
    }
    return true;
  }

  /** Returns whether there was such a task. */
  drop(nodeId: string, attempt: string): boolean {
    const isAssigned = this.#assignments.get(nodeId)?.request.attempt === attempt;
    if (!isAssigned && this.#entries.get(nodeId)?.attempt !== attempt) return false;
    if (isAssigned) this.#assignments.delete(nodeId);
    this.#dropped.set(taskKey(nodeId, attempt), { nodeId, attempt });
    return true;
  }

  dismiss(lastAttempt?: string): void {
    for (const [nodeId, { request }] of this.#assignments) this.drop(nodeId, request.attempt);
    for (const [nodeId, { attempt }] of this.#entries) {
      if (lastAttempt === undefined || !isLaterAttempt(attempt, lastAttempt)) this.drop(nodeId, attempt);
    }
    for (const agent of this.#agents.values()) agent.dismiss();
  }

  seeTaskSet(taskSet: WorkflowTaskSet, isGone = false): void {
    const { latest } = this.#agent(taskSet.metadata.name ?? '').taskSet;
    if (isGone) latest.setGone(taskSet);
    else latest.setFromWatch(taskSet);
  }

  seePod(pod: Pod, isGone: boolean): void {
    const { latest } = this.#agent(taskSetOfPod(this.#workflow, pod.metadata.name ?? '')).pod;
    if (isGone) latest.setGone(pod);
    else latest.setFromWatch(pod);
  }

  async sync(signal: AbortSignal): Promise<void> {
    const dropped = [...this.#dropped];
    this.publish();
    const passes = await Promise.allSettled(
      [...this.#agents].map(([name, agent]) => agent.sync(this.#workloadOf(name), signal)),
    );
    const errors = passes.flatMap((pass) => (pass.status === 'rejected' ? [pass.reason as unknown] : []));
    if (errors.some((error) => error instanceof WorkflowGoneError)) this.dismiss();
    if (errors.length === 0) {
      for (const [key, task] of dropped) if (this.#dropped.get(key) === task) this.#dropped.delete(key);
    }
    if (!signal.aborted) this.publish();
    if (errors.length > 0) throw errors[0];
  }

  /** Brings the entries up to date, and tells of each that changed. */
  publish(): void {
    const before = this.#entries;
    this.#entries = this.#currentEntries();
    for (const nodeId of new Set([...before.keys(), ...this.#entries.keys()])) {
      const [old, entry] = [before.get(nodeId), this.#entries.get(nodeId)];
      const isSame =
        old?.attempt === entry?.attempt &&
        (old?.result === entry?.result || JSON.stringify(old) === JSON.stringify(entry));
      if (!isSame) this.#options.onTask(this.#workflow, nodeId, entry);
    }
  }

  #currentEntries(): Map<string, TaskEntry> {
    const entries = new Map<string, TaskEntry>();
    for (const agent of this.#agents.values()) {
      for (const [nodeId, entry] of agent.taskSet.entries) {
        const assigned = this.#assignments.get(nodeId)?.request.attempt;
        if (assigned === undefined || assigned === entry.attempt) entries.set(nodeId, entry);
      }
    }
    for (const [nodeId, assignment] of this.#assignments) {
      const { attempt, nodeName } = assignment.request;
      const reported = entries.get(nodeId)?.result;
      if (isFinished(reported?.phase)) assignment.outcome ??= reported;
      const delayed = assignment.delay
        ? ({ attempt, phase: 'Pending', message: assignment.delay } as const)
        : undefined;
      const result = assignment.outcome ?? reported ?? delayed;
      entries.set(nodeId, { attempt, nodeName, result });
    }
    return entries;
  }

  #workloadOf(taskSet: string): Workload {
    return {
      open: () => {
        const placed = this.#assignments.values().filter(({ placement }) => placement?.taskSet === taskSet);
        return placed
          .filter(isOpen)
          .filter((assignment) => !this.#runsElsewhere(assignment))
          .toArray();
      },
      isReleased: (nodeId, attempt) => {
        const assignment = this.#assignments.get(nodeId);
        if (!assignment) return this.#dropped.has(taskKey(nodeId, attempt));
        // Only a newer controller hands out a later attempt.
        if (isLaterAttempt(attempt, assignment.request.attempt)) return false;
        if (assignment.request.attempt !== attempt || !assignment.placement) return true;
        return !assignment.outcome && assignment.placement.taskSet !== taskSet && !this.#runsElsewhere(assignment);
      },
    };
  }

  /** A template that was refreshed since the task began may name another agent. The task moves only if its own is lost. */
  #runsElsewhere({ request, placement }: Assignment): boolean {
    return this.#agents.entries().some(([name, agent]) => name !== placement?.taskSet && agent.isRunning(request));
  }

  #agent(name: string): Agent {
    const agent =
      this.#agents.get(name) ??
      new Agent({ ...this.#options, workflow: this.#workflow, wakeAfter: this.#wakeAfter }, name);
    this.#agents.set(name, agent);
    return agent;
  }
}

function taskKey(nodeId: string, attempt: string): string {
  return `${nodeId} ${attempt}`;
}
