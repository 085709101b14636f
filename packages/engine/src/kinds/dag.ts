import { childFailed, formatTime, isFailure, isFinished, type NodePhase, type NodeStatus } from '@tiphys/core';
import { evaluateDepends, substituteDeep } from '@tiphys/expr';
import { effectivePhase, isUndecided, isWithin, outboundOf, plainName } from '../graph/edges.ts';
import { messageFor, stateOf } from '../graph/node-state.ts';
import { siteFields, type Kind, type Work } from '../rules/contract.ts';
import type { Outcome } from '../runtime/node-store.ts';
import { join, Signal, type Process } from '../runtime/scheduler.ts';
import { isLoop } from '../scope/items.ts';
import { StepError } from '../step-error.ts';
import { Boundary } from './boundary.ts';
import { graphOf, hasResult, neededFor, targetsOf, type DagGraph, type Vertex } from './dag-graph.ts';
import { runGroupHooks, withoutGroupHooks } from './group-hooks.ts';
import { dropOutdated, planLoop, runLoop, skipLoop, type Members } from './loop.ts';
import { runMember, skipMember, type Member } from './member.ts';
import { startWorkersAhead } from './workers-ahead.ts';

export const dag: Kind = {
  nodeType: () => 'DAG',
  occupies: 'step',
  holdsSteps: true,
  perform: (work) => new Dag(work).perform(),
};

class Dag {
  readonly #work: Work;
  readonly #graph: DagGraph;
  readonly #boundary: Boundary;
  /** The failure that each settled task stands for: its own, or for one that did not run, its dependencies'. */
  readonly #failures = new Map<Vertex, 'Failed' | 'Error'>();

  constructor(work: Work) {
    this.#work = work;
    this.#graph = graphOf(work.template.dag ?? { tasks: [] });
    this.#boundary = new Boundary(work, 'tasks', (nodeName) => this.#followersOf(nodeName));
  }

  *perform(): Process<Outcome> {
    const { template, env } = this.#work;
    const targets = targetsOf(this.#graph, substituteDeep(template.dag?.target, env));
    yield* this.#runInOrder(neededFor(targets));
    const outbound = (): NodeStatus[] => targets.flatMap(({ task }) => this.#outboundOf(task.name));
    const phase = this.#phaseOf(targets);
    const failure = phase && { phase, message: this.#firstFailure() ?? this.#boundary.cutShort.message };
    return yield* this.#boundary.end(outbound, failure);
  }

  /** Starts each task when its last dependency settles, so a finished task costs only its own edges. */
  *#runInOrder(needed: ReadonlySet<Vertex>): Process {
    const unmet = new Map(Array.from(needed, (vertex) => [vertex, vertex.dependencies.length]));
    const ready = [...needed].filter(({ dependencies }) => dependencies.length === 0);
    const progressed = new Signal();
    let running = 0;
    const runThenRelease = function* (vertex: Vertex, task: Process): Process {
      yield* task;
      for (const dependant of vertex.dependants) {
        const left = (unmet.get(dependant) ?? Infinity) - 1;
        if (needed.has(dependant)) unmet.set(dependant, left);
        if (left === 0) ready.push(dependant);
      }
      running--;
      progressed.notify();
    };
    while (running > 0 || ready.length > 0) {
      for (const vertex of ready.splice(0).sort((a, b) => a.position - b.position)) {
        running++;
        unmet.delete(vertex);
        this.#work.run.scheduler.spawn(runThenRelease(vertex, this.#runTask(vertex)));
      }
      if (running > 0 && ready.length === 0) yield [progressed];
    }
    if (unmet.size > 0) throw new StepError('the DAG has a dependency cycle');
  }

  *#runTask(vertex: Vertex): Process {
    const { run, node, site } = this.#work;
    const { task, dependencies, position, failureIsHandled } = vertex;
    const name = this.#nodeName(task.name);
    const isNew = run.nodes.find(name) === undefined;
    const parents =
      dependencies.length === 0
        ? [node]
        : isNew
          ? dependencies.flatMap((each) => this.#outboundOf(each.task.name))
          : [];
    const member = {
      boundary: this.#boundary,
      step: task,
      name,
      parents,
      order: [...site.order, position],
      failureIsHandled,
    };

    if (this.#boundary.leavesOut(name, false)) return void this.#failures.set(vertex, this.#boundary.cutShort.phase);
    const isOmitted = isUndecided(run.nodes.find(name)) && !this.#mayRun(vertex);
    if (isNew && !isOmitted)
      startWorkersAhead(
        this.#work,
        [task],
        vertex.dependants.map((each) => each.task),
      );
    if (isOmitted) skipMember(member, { phase: 'Omitted', message: 'omitted: depends condition not met' });
    else if (isLoop(task)) yield* this.#runGroup(member);
    else yield* runMember(member);

    const ended = this.#nodeOf(task.name);
    const phase = ended && effectivePhase(ended);
    if (!phase) return void this.#failures.set(vertex, this.#boundary.cutShort.phase);
    const didNotRun = phase === 'Skipped' || phase === 'Omitted';
    const inherited = didNotRun ? dependencies.map((each) => this.#failures.get(each)).find(isFailure) : undefined;
    const failure = isFailure(phase) && !this.#boundary.tolerates(task, phase) ? phase : inherited;
    if (failure) this.#failures.set(vertex, failure);
  }

  *#runGroup(member: Member): Process {
    const { run, node } = this.#work;
    const { nodes } = run;
    let group = nodes.find(member.name);
    // A task that was left out has no group, and fires no hooks.
    const wasLeftOut = isFinished(group?.phase) && group?.type !== 'TaskGroup';
    if (group && (wasLeftOut || this.#boundary.isDoneWith(group, [member.step]))) {
      this.#boundary.memberSettled(member.step, group, member.failureIsHandled);
      if (!wasLeftOut) yield* runGroupHooks(member, group);
      return;
    }
    const plan = planLoop(member, group?.startedAt ?? formatTime(run.now));
    if ('phase' in plan) {
      if (isFinished(group?.phase)) return;
      if (group) dropOutdated(member, group);
      if (group) nodes.update(group, { type: 'Skipped' });
      return skipLoop(member, plan);
    }
    const fields = {
      ...siteFields(run, { target: member.step, boundary: this.#boundary }),
      type: 'TaskGroup',
    } as const;
    group ??= nodes.add({ ...member, boundary: node }, { ...fields, phase: 'Running' });
    if (!isFinished(group.phase)) nodes.update(group, { type: 'TaskGroup', phase: 'Running' });
    const hooks = run.scheduler.spawn(runGroupHooks(member, group));
    const members = yield* runLoop(withoutGroupHooks(member), plan, group);
    if (!isFinished(group.phase)) nodes.finish(group, groupOutcome(members, this.#boundary));
    yield* join([hooks]);
  }

  #mayRun({ depends, dependencies }: Vertex): boolean {
    if (depends)
      return evaluateDepends(depends, (task, result) =>
        hasResult(this.#work.run.nodes.byId, this.#nodeOf(task), result),
      );
    return dependencies.every(({ task }) => {
      const phase = this.#nodeOf(task.name)?.phase;
      return phase !== 'Omitted' && this.#boundary.tolerates(task, phase);
    });
  }

  /** A DAG fails if a target stands for a failure. One that a later task has dealt with does not count. */
  #phaseOf(targets: readonly Vertex[]): NodePhase | undefined {
    const cutShort =
      this.#boundary.failFast?.hasTripped ||
      this.#work.guard.interruption !== undefined ||
      this.#work.run.budget.exceeded;
    const counted = cutShort ? [...this.#graph.values()] : targets;
    return counted.map((vertex) => this.#failures.get(vertex)).find(isFailure);
  }

  #firstFailure(): string | undefined {
    const candidates = [...this.#graph.values()].filter((vertex) => this.#failures.has(vertex));
    const failed = candidates.map(({ task }) => this.#nodeOf(task.name)).find((node) => isFailure(node?.phase));
    return failed && childFailed(failed);
  }

  #followersOf(nodeName: string): string[] {
    const own = this.#graph.values().find(({ task }) => isWithin(nodeName, this.#nodeName(task.name)));
    const followers = new Set(own?.dependants);
    for (const { dependants } of followers) for (const dependant of dependants) followers.add(dependant);
    return Array.from(followers, ({ task }) => this.#nodeName(task.name));
  }

  #nodeName(task: string): string {
    return `${plainName(this.#work.node)}.${task}`;
  }

  #nodeOf(task: string): NodeStatus | undefined {
    return this.#work.run.nodes.find(this.#nodeName(task));
  }

  #outboundOf(task: string): NodeStatus[] {
    const node = this.#nodeOf(task);
    return node ? outboundOf(this.#work.run.nodes.byId, node) : [];
  }
}

function groupOutcome({ nodes: members, areAll }: Members, boundary: Boundary): Outcome {
  const failed = members.findLast(({ phase }) => isFailure(phase));
  if (failed?.phase) return { phase: failed.phase, message: childFailed(failed) };
  if (!areAll) return boundary.cutShort;
  const cutShort = members.some((member) => stateOf(member)?.is === 'leftOut');
  return cutShort ? { phase: 'Omitted', message: messageFor({ is: 'leftOut' }) } : { phase: 'Succeeded' };
}
