import { isFailure, isFinished, type NodeStatus, type WorkflowStep } from '@tiphys/core';
import { layered, type Variables } from '@tiphys/expr';
import { membersOf } from '../graph/edges.ts';
import type { Work } from '../rules/call-site.ts';
import { FailFast } from '../rules/fail-fast.ts';
import type { Outcome } from '../run/node-tree.ts';
import { join, Signal, type Fiber, type Process } from '../run/scheduler.ts';
import { gatherOutputs } from '../scope/outputs.ts';
import { Siblings, type Sibling } from '../scope/siblings.ts';
import { Slots } from '../sharing/slots.ts';

/** Given a node somewhere inside a template, names the groups or tasks of that template that wait for it. */
type Followers = (nodeName: string) => string[];

/** One call of a steps or DAG template: what its members share. */
export class Boundary {
  readonly work: Work;
  readonly root: 'steps' | 'tasks';
  readonly siblings: Siblings;
  /** What its steps see: one another, its inputs and the globals. */
  readonly variables: Variables;
  readonly slots: Slots;
  readonly depth: number;
  /** Fires when all members have settled, which ends the daemons among them. */
  readonly ending = new Signal();
  isEnding = false;
  readonly failFast: FailFast | undefined;
  readonly followersOf: Followers;
  readonly #daemons: Fiber[] = [];

  constructor(work: Work, root: 'steps' | 'tasks', siblings: ReadonlyMap<string, Sibling>, followersOf: Followers) {
    const { run, template, scope, env, site } = work;
    this.work = work;
    this.root = root;
    this.followersOf = followersOf;
    this.siblings = new Siblings(run, root, scope, siblings);
    this.variables = layered(this.siblings, env.variables);
    this.depth = (site.boundary?.depth ?? 0) + 1;
    this.failFast = template.failFast || template.dag?.failFast ? new FailFast() : undefined;
    // Failing fast makes each start depend on timing, so starts take turns and are stored, as under a limit.
    this.slots = new Slots(run.scheduler, () => template.parallelism ?? (this.failFast && Infinity));
  }

  get node(): NodeStatus {
    return this.work.node;
  }

  get hasDaemons(): boolean {
    return this.#daemons.length > 0;
  }

  get scope(): string {
    return this.work.scope;
  }

  /** Whether the template goes on after this end of a step. Nothing goes on after a shutdown. */
  tolerates({ continueOn }: WorkflowStep, phase: NodeStatus['phase']): boolean {
    if (!isFailure(phase)) return true;
    const allowed = phase === 'Failed' ? continueOn?.failed : continueOn?.error;
    if (!allowed || this.work.guard.interruption !== undefined) return false;
    // A shutdown would decide otherwise, so what goes on from here is stored first.
    this.work.run.journal.pin();
    return true;
  }

  /** A group that has ended needs no second look, unless it left daemons running, or their hooks, which outlast it. */
  isDoneWith(group: NodeStatus, steps: readonly WorkflowStep[]): boolean {
    const { nodes, library } = this.work.run;
    const hasLateHooks = (step: WorkflowStep): boolean =>
      Boolean((step.hooks ?? step.onExit) && library.find(step, this.scope)?.template.daemon);
    return (
      [group, ...membersOf(nodes.byId, group)].every(({ phase }) => isFinished(phase)) && !steps.some(hasLateHooks)
    );
  }

  keepDaemon(fiber: Fiber): void {
    this.#daemons.push(fiber);
  }

  /** Stops the daemons, records the last nodes and, unless it failed, gathers the template's outputs. */
  *end(outbound: readonly NodeStatus[], failure: Outcome | undefined): Process<Outcome> {
    const { run, node, template } = this.work;
    this.isEnding = true;
    this.ending.notify();
    yield* join(this.#daemons);
    run.nodes.update(node, { outboundNodes: outbound.length > 0 ? outbound.map(({ id }) => id) : undefined });
    if (failure) return failure;
    const env = run.environment(this.variables, `${node.name}/outputs`);
    return { phase: 'Succeeded', outputs: gatherOutputs(template.outputs, env) };
  }
}
