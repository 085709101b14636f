import { childFailed, isFailure, type NodeStatus, type Template } from '@tiphys/core';
import { evaluateCondition, layered, substitute, variablesOf } from '@tiphys/expr';
import { succeededIn } from '../graph/chunk-members.ts';
import { effectivePhase } from '../graph/edges.ts';
import type { Work } from '../rules/contract.ts';
import { failureOf } from '../rules/failure.ts';
import { Abort } from '../runtime/abort.ts';
import type { Outcome } from '../runtime/node-store.ts';
import { Signal, type Process } from '../runtime/scheduler.ts';
import type { FailFast } from '../sharing/fail-fast.ts';
import { stoppingOutcome } from './stopping.ts';

/**
 * Counts the members of one call of a template, and gives the call up when its `failureStrategy` says so. When that is
 * depends on the order of their ends, so it is stored on the template's node before any member is stopped.
 */
export class FailureStrategy {
  readonly abort: Abort | undefined;
  /** How the template ends, once it has given up. */
  outcome: Outcome | undefined;
  readonly #work: Work;
  readonly #when: string | undefined;
  readonly #failFast: FailFast;
  readonly #counts: { failed: number; succeeded: number; total: number };
  readonly #counted = new Signal();
  /** The latest failure that counts. */
  #blamed: NodeStatus | undefined;
  #isClosed = false;

  constructor(work: Work, written: NonNullable<Template['failureStrategy']>, failFast: FailFast, steps: number) {
    this.#work = work;
    this.#when = written.when;
    this.#failFast = failFast;
    this.#counts = { failed: 0, succeeded: 0, total: steps };
    this.abort = written.terminateRunningPods ? new Abort(work.site.abort) : undefined;
    const stored = stoppingOutcome(work.node);
    if (stored) this.#giveUp(stored);
    else work.run.scheduler.spawn(this.#watch());
  }

  /** A step has turned out to be a loop of so many members. */
  expand(members: number): void {
    this.#counts.total += members - 1;
  }

  /** `isBlocking`: nothing is written to get past this failure. */
  count(member: NodeStatus, isBlocking: boolean): void {
    const phase = effectivePhase(member);
    this.#counts.succeeded += succeededIn(member);
    if (isFailure(phase)) this.#counts.failed++;
    if (isFailure(phase) && (this.#when || isBlocking)) this.#blamed = member;
    if (this.#blamed) this.#counted.notify();
  }

  /** Looks at the counts now, and not only when all that can has ended. */
  decide(): void {
    if (this.outcome || !this.#blamed || this.#work.guard.interruption !== undefined) return;
    const outcome = this.#verdict(this.#blamed);
    if (!outcome) return;
    this.#work.run.nodes.setState(this.#work.node, { is: 'stopping', phase: outcome.phase, cause: outcome.message });
    this.#giveUp(outcome);
  }

  close(): void {
    this.decide();
    this.#isClosed = true;
    this.#counted.notify();
    this.abort?.close();
  }

  /** The turn comes once a new engine has counted all that had ended, and before that of any member that would start. */
  *#watch(): Process {
    const { run, site } = this.#work;
    while (!this.outcome && !this.#isClosed) {
      yield [this.#counted];
      yield* run.scheduler.turn(site.order);
      if (!this.#isClosed) this.decide();
    }
  }

  #verdict(blamed: NodeStatus): Outcome | undefined {
    const { run, env, node } = this.#work;
    const { failed, total } = this.#counts;
    const counting = run.environment(layered(variablesOf(this.#counts), env.variables), `${node.name}/failureStrategy`);
    try {
      if (this.#when && !evaluateCondition(substitute(this.#when, counting), counting)) return undefined;
    } catch (error) {
      return { phase: 'Error', message: `failureStrategy.when: ${failureOf(error).message}` };
    }
    const message = `${childFailed(blamed)}, and failureStrategy gave up with ${failed} of ${total} failed`;
    return { phase: 'Failed', message };
  }

  #giveUp(outcome: Outcome): void {
    this.outcome = outcome;
    this.#failFast.trip();
    this.abort?.trigger(`stopped by the failureStrategy of '${this.#work.node.displayName}'`);
  }
}
