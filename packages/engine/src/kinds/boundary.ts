import { isFailure, isFinished, type NodeStatus, type Template, type WorkflowStep } from '@tiphys/core';
import { layered, type Variables } from '@tiphys/expr';
import { membersOf, plainName } from '../graph/edges.ts';
import { asWritten } from '../loaded/member-names.ts';
import { type Caller, applicantOf, type Work } from '../rules/contract.ts';
import { withRootCause } from '../rules/failure.ts';
import { holdForRepair } from '../rules/hold.ts';
import { hasUnrecordedWork } from '../rules/unrecorded.ts';
import type { Abort } from '../runtime/abort.ts';
import type { Guard } from '../runtime/guard.ts';
import { overLimit } from '../runtime/budget.ts';
import type { Outcome } from '../runtime/node-store.ts';
import { join, Signal, type Fiber, type Order, type Process } from '../runtime/scheduler.ts';
import { gatherOutputs } from '../scope/outputs.ts';
import { Siblings, siblingsIn } from '../scope/siblings.ts';
import { FailFast } from '../sharing/fail-fast.ts';
import { Slots } from '../sharing/slots.ts';
import { FailureStrategy } from './failure-strategy.ts';

/** About a second. A workflow whose expressions are costly must not take long to stop for them. */
const mostWorkWhenCutOff = 30_000_000;

/** One call of a steps or DAG template: what its members share. */
export class Boundary implements Caller {
  readonly work: Work;
  readonly root: 'steps' | 'tasks';
  readonly siblings: Siblings;
  /** What its steps see: one another, its inputs and the globals. */
  readonly variables: Variables;
  readonly slots: Slots;
  readonly depth: number;
  readonly isInHook: boolean;
  readonly ending = new Signal();
  isEnding = false;
  readonly failFast: FailFast | undefined;
  readonly failureStrategy: FailureStrategy | undefined;
  /** What ends its members early, besides the workflow's cutoffs. */
  readonly abort: Abort | undefined;
  readonly followersOf: Caller['followersOf'];
  readonly #guard: Guard;
  readonly #daemons: Fiber[] = [];
  readonly #passed = new Map<string, boolean>();
  readonly #close: () => void;
  readonly #memberEnded = new Signal();
  #liveMembers = 0;
  readonly isRecursive: boolean;

  constructor(work: Work, root: 'steps' | 'tasks', followersOf: Caller['followersOf']) {
    const { run, template, scope, env, site } = work;
    this.work = work;
    this.root = root;
    this.followersOf = followersOf;
    const siblings = siblingsIn(template, plainName(work.node));
    this.siblings = new Siblings(run, root, scope, siblings);
    this.#close = run.budget.open(siblings.size);
    this.isRecursive = site.boundary !== undefined && (site.boundary.isRecursive || isInside(site.boundary, template));
    this.isInHook = applicantOf(site).isInHook;
    this.variables = layered(this.siblings, env.variables);
    this.depth = (site.boundary?.depth ?? 0) + 1;
    const failFast = new FailFast();
    const { failureStrategy } = template;
    this.failFast = failsAtOnce(template) || failureStrategy ? failFast : undefined;
    this.failureStrategy = failureStrategy && new FailureStrategy(work, failureStrategy, failFast, siblings.size);
    this.abort = this.failureStrategy?.abort ?? site.abort;
    this.#guard = work.guard.under(this.abort);
    // Failing fast makes each start depend on timing, so starts take turns and are stored, as under a limit.
    this.slots = new Slots(run.scheduler, () => template.parallelism ?? ((this.failFast ?? this.abort) && Infinity));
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

  /** Whether a member that has no node is to get none: see `runCall`. This spares working it out. */
  leavesOut(name: string, isOfLoop: boolean): boolean {
    const { run } = this.work;
    if (run.nodes.find(name)) return false;
    const isCutOff =
      this.#guard.interruption !== undefined && (isOfLoop || run.scheduler.expressions.used > mostWorkWhenCutOff);
    return (
      (isCutOff || !run.budget.admits({ name, isInHook: this.isInHook })) &&
      !hasUnrecordedWork(run, name) &&
      !this.wasPassed(name)
    );
  }

  wasPassed(name: string): boolean {
    const { run, node, site } = this.work;
    if (run.unrecorded.size === 0) return false;
    const ofLoop = name.indexOf('(', plainName(node).length);
    const step = ofLoop < 0 ? name : name.slice(0, ofLoop);
    const wasPassed =
      this.#passed.get(step) ??
      (this.followersOf(step).some((follower) => hasUnrecordedWork(run, follower)) ||
        site.boundary?.wasPassed(site.name) === true);
    this.#passed.set(step, wasPassed);
    return wasPassed;
  }

  /** Whether a member must wait for `turnOf` before it is worked out. */
  holdsBack(name: string): boolean {
    return (this.isRecursive || this.#isCrowded || this.#isAhead) && !this.hasBegun(name);
  }

  /** A template may always have one member, so none is stuck. */
  get #isCrowded(): boolean {
    return this.#liveMembers > 0 && this.work.run.budget.isCrowded;
  }

  /** Whether a large workflow must let the database, or the clean-up of its pods, catch up. */
  get #isAhead(): boolean {
    const { budget, chunker, outbox } = this.work.run;
    return (chunker.isBehind || (outbox.isBehind && budget.isLarge)) && this.#guard.interruption === undefined;
  }

  hasBegun(name: string): boolean {
    const { run } = this.work;
    return run.nodes.find(name) !== undefined || hasUnrecordedWork(run, name);
  }

  *turnOf(name: string, order: Order): Process {
    if (!this.holdsBack(name)) return;
    // Depth first, a recursion that never ends meets the limit on depth long before it fills the memory.
    if (this.isRecursive) yield* this.work.run.scheduler.turn(order);
    const { chunker, outbox } = this.work.run;
    while (this.#isCrowded || this.#isAhead) {
      if (this.#isCrowded) yield [this.#memberEnded];
      else yield [chunker.progressed, outbox.caughtUp, this.#guard.deadline, this.#guard.aborted];
    }
  }

  *countAsLive(member: Process): Process {
    this.#liveMembers++;
    yield* this.work.run.budget.countAsLive(member, this.isRecursive);
    this.#liveMembers--;
    this.#memberEnded.notify();
  }

  /** How a group or template ends whose members were left out in that way. */
  get cutShort(): Outcome & { phase: 'Failed' | 'Error' } {
    const { interruption } = this.#guard;
    return interruption === undefined ? overLimit : { phase: 'Failed', message: interruption };
  }

  /** Whether the template goes on after this end of a step. Nothing goes on after a shutdown. */
  tolerates({ continueOn }: WorkflowStep, phase: NodeStatus['phase']): boolean {
    if (!isFailure(phase)) return true;
    const allowed = phase === 'Failed' ? continueOn?.failed : continueOn?.error;
    const { guard, site } = this.work;
    if (!allowed) return false;
    // What has begun after this template shows that it had ended well, though that was not stored.
    if (guard.interruption !== undefined) return site.boundary?.wasPassed(site.name) === true;
    this.work.run.journal.decided('failureTolerated');
    return true;
  }

  /** Is told of each member once, when it has settled. */
  memberSettled(step: WorkflowStep, node: NodeStatus, failureIsHandled = false): void {
    const isBlocking = !this.tolerates(step, node.phase) && !failureIsHandled;
    if (isBlocking && failsAtOnce(this.work.template)) this.failFast?.trip();
    this.failureStrategy?.count(node, isBlocking);
  }

  /**
   * A group that has ended needs no second look, unless it left daemons running, or their hooks, which outlast it.
   * After a retry any hook may be owed: a Terminate kept it from starting, or the stock CLI removed it. A
   * `failureStrategy` counts every member.
   */
  isDoneWith(group: NodeStatus, steps: readonly WorkflowStep[]): boolean {
    if (this.failureStrategy) return false;
    const { nodes, library, number } = this.work.run;
    const hasLateHooks = (step: WorkflowStep): boolean =>
      Boolean((step.hooks ?? step.onExit) && (number > 0 || library.find(step, this.scope)?.template.daemon));
    return (
      [group, ...membersOf(nodes.byId, group)].every(({ phase }) => isFinished(phase)) && !steps.some(hasLateHooks)
    );
  }

  keepDaemon(fiber: Fiber): void {
    this.#daemons.push(fiber);
  }

  /** After any hold, stops the daemons, records the last nodes and, unless it failed, gathers the template's outputs. */
  *end(outbound: () => readonly NodeStatus[], ofMembers: Outcome | undefined): Process<Outcome> {
    const { run, node, template, site } = this.work;
    this.failureStrategy?.close();
    const gaveUp = this.failureStrategy?.outcome;
    const failure = gaveUp ?? ofMembers;
    if (failure && !gaveUp && (this.hasDaemons || template.synchronization) && failsWorkflow(this.work))
      yield* holdForRepair(
        run,
        withRootCause(run.nodes.byId, { ...node, message: failure.message }),
        'steps',
        site.abort,
      );
    this.#close();
    this.isEnding = true;
    this.ending.notify();
    yield* join(this.#daemons);
    // Each level of a recursion repeats these. Without them, what runs next hangs from the template's own node.
    const last = run.budget.exceeded ? [] : outbound().map(({ id }) => id);
    run.nodes.update(node, { outboundNodes: last.length > 0 && run.budget.canSpare(last) ? last : undefined });
    if (failure) return failure;
    const env = run.environment(this.variables, `${node.name}/outputs`);
    return { phase: 'Succeeded', outputs: gatherOutputs(template.outputs, env) };
  }
}

function failsAtOnce({ failFast, dag }: Template): boolean {
  return Boolean(failFast || dag?.failFast);
}

/** An attempt may be followed by another. */
function failsWorkflow({ site, node }: Work): boolean {
  return site.failsCaller === true && !node.nodeFlag?.retried && (!site.boundary || failsWorkflow(site.boundary.work));
}

function isInside({ work }: Caller, template: Template): boolean {
  const { boundary } = work.site;
  return asWritten(work.template) === asWritten(template) || (boundary !== undefined && isInside(boundary, template));
}
