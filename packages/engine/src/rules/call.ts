import {
  kindOf,
  templateKinds,
  type Template,
  annotations,
  isAtBreakpoint,
  isFinished,
  limits,
  nodeId,
  waitingAtBreakpoint,
  podName,
  type Inputs,
  type NodeStatus,
  type NodeType,
  type RetryStrategy,
} from '@tiphys/core';
import { layered, substituteDeep, variablesOf, type Environment } from '@tiphys/expr';
import type { Resolved } from '@tiphys/spec';
import { displayNameOf } from '../graph/edges.ts';
import { checkTemplateUnchanged } from '../restrictions/template-version.ts';
import { OverLimit } from '../runtime/budget.ts';
import { Interrupted, type Guard } from '../runtime/guard.ts';
import type { NodeFields, Outcome } from '../runtime/node-store.ts';
import { Signal, type Process } from '../runtime/scheduler.ts';
import { bindInputs, inputVariables } from '../scope/inputs.ts';
import { outputFaults } from '../scope/typed-values.ts';
import { LeftOut, type FailFast } from '../sharing/fail-fast.ts';
import { holderName } from '../sharing/locks.ts';
import { waitingToRestart, type Slots } from '../sharing/slots.ts';
import { StepError } from '../step-error.ts';
import { restWorkers } from '../warm/settings.ts';
import { completeInputs, storedInputs } from './attempt-inputs.ts';
import { runAttempt, type Callee } from './attempt.ts';
import { breakpointOf, pastBreakpoint } from './breakpoint.ts';
import { type Kind, type Context, applicantOf, guardOf, siteFields, type CallSite } from './contract.ts';
import { beforeStart, failureOf, whileWaiting } from './failure.ts';
import { lookUpMemo, saveMemo } from './memoize.ts';
import { runWithRetries } from './retries.ts';
import { hasUnrecordedWork } from './unrecorded.ts';

/**
 * Runs a template under the rules that all kinds share, outermost first: suspension, the caller's parallelism, inputs,
 * a breakpoint, locks, memoization, retries. The node is made as late as possible, and always ends. There is none for a step that the
 * workflow has no room for, or for a loop's member that a cutoff keeps from starting: those may be very many.
 */
export function* runCall(run: Context, site: CallSite): Process {
  const existing = run.nodes.find(site.name);
  if (!isFinished(existing?.phase)) yield* new Call(run, site, existing).perform();
}

class Call {
  readonly #run: Context;
  readonly #site: CallSite;
  readonly #guard: Guard;
  #node: NodeStatus | undefined;
  /** Until the template and its inputs are known, a failure leaves a node of type Skipped. */
  #type: NodeType = 'Skipped';
  #fields: Partial<NodeStatus>;
  #releaseSlot: (() => void) | undefined;
  #callee: Callee | undefined;

  constructor(run: Context, site: CallSite, node: NodeStatus | undefined) {
    this.#run = run;
    this.#site = site;
    this.#node = node;
    this.#guard = guardOf(run, site);
    this.#fields = siteFields(run, site);
  }

  *perform(): Process {
    const { nodes, locks, identity } = this.#run;
    let outcome: Outcome;
    try {
      outcome = yield* this.#underRules();
    } catch (error) {
      if (!this.#node && (error instanceof OverLimit || (error instanceof Interrupted && this.#site.isOfLoop)))
        return this.#releaseSlot?.();
      if (error instanceof LeftOut) [this.#type, this.#fields] = ['Skipped', siteFields(this.#run, this.#site)];
      const waited = this.#node === undefined || this.#node.synchronizationStatus !== undefined;
      outcome = waited ? beforeStart(whileWaiting(failureOf(error), this.#node)) : failureOf(error);
    }
    const node = this.#open({ phase: 'Pending' });
    // Attempts emit metrics for themselves. This is for a step that ends without one, as on a cache hit.
    const hasAttempts = node.type === 'Retry' && node.children !== undefined;
    if (this.#callee && !hasAttempts && node.type !== 'Skipped') this.#run.metrics.followNode(this.#callee, node);
    nodes.finish(node, outcome);
    locks.release(holderName(identity, node.id));
    this.#releaseSlot?.();
  }

  /** Only a step that has not begun can be left out. */
  get #failFast(): FailFast | undefined {
    return this.#node || this.#site.hooked ? undefined : this.#site.boundary?.failFast;
  }

  get #isLeftOutByCutoff(): boolean {
    const { isOfLoop, name, boundary } = this.#site;
    if (!isOfLoop || this.#node || this.#guard.interruption === undefined) return false;
    return !hasUnrecordedWork(this.#run, name) && !boundary?.wasPassed(name);
  }

  /** A step that has begun keeps its place, though its node was lost. */
  #checkRoom(): void {
    const { budget } = this.#run;
    if (this.#node || budget.admits(applicantOf(this.#site), this.#fields.inputs)) return;
    if (!hasUnrecordedWork(this.#run, this.#site.name)) throw new OverLimit();
  }

  *#underRules(): Process<Outcome> {
    const run = this.#run;
    const { boundary, target } = this.#site;
    if (!this.#node || this.#node.synchronizationStatus) yield* this.#whileSuspended();
    this.#checkRoom();
    if (this.#isLeftOutByCutoff) this.#guard.check();
    checkDepth(run, this.#site);
    if (!this.#node) yield* checkTemplateUnchanged(run);
    const resolved = yield* run.library.resolve(target, boundary?.scope ?? run.loaded.scope);
    const kind = kindFor(run, resolved.template);
    const reused = this.#node ? undefined : run.nodes.reusable.take(this.#site.name);
    if (reused && kind.occupies === 'pod' && this.#canStandIn(reused, resolved)) return this.#reuse(reused);
    if (reused) run.nodes.reusable.dropHooksOf(reused.name);
    const retryStrategy = resolved.template.retryStrategy ?? run.spec.retryStrategy;
    const type = retryStrategy ? 'Retry' : kind.nodeType(run.config);

    this.#type = type;
    if (boundary && kind.occupies !== 'nothing') yield* this.#acquireSlot(boundary.slots);
    this.#type = 'Skipped';
    this.#failFast?.check();

    const pod = kind.holdsSteps ? undefined : podName(run.workflow, { ...this.#fields, name: this.#site.name });
    const inputs = yield* this.#bindInputs(resolved, retryStrategy ? undefined : pod);
    const env = this.#environment(pod, inputs);
    this.#type = type;
    if (this.#node?.type === 'Skipped') this.#record({ type });
    this.#setDisplayName(resolved, env);
    const callee: Callee = {
      run,
      site: this.#site,
      ...resolved,
      kind,
      inputs,
      env,
      onDaemoned: () => this.#daemoned(),
    };
    this.#callee = callee;
    yield* this.#atBreakpoint();
    yield* this.#acquireLocks(callee);
    return yield* this.#memoized(callee, substituteDeep(retryStrategy, env));
  }

  /** A daemon serves only while it runs, and the original may not have kept a result that is read now. */
  #canStandIn({ outputs }: NodeStatus, { template }: Resolved): boolean {
    const needsResult = this.#site.captureResult && (template.container ?? template.script);
    return !template.daemon && !(needsResult && outputs?.result === undefined);
  }

  /** After a memoized resubmit, the original's result stands in for the step. */
  #reuse({ message, inputs, outputs, hostNodeName }: NodeStatus): Outcome {
    this.#record({ inputs, hostNodeName });
    this.#run.globals.export(outputs);
    return { phase: 'Skipped', message, outputs };
  }

  /** Nothing starts beside superseded steps, nor in a suspended workflow. Resuming changes the spec, so the wait ends with this run. */
  *#whileSuspended(): Process {
    const { loaded, repair } = this.#run;
    if (!(loaded.isSuspended || repair.holdsStarts) || hasUnrecordedWork(this.#run, this.#site.name)) return;
    yield* repair.untilCeased();
    if (loaded.isSuspended) restWorkers(this.#run);
    while (loaded.isSuspended && this.#guard.interruption === undefined)
      yield [new Signal(), this.#guard.deadline, this.#guard.aborted];
  }

  /** Resuming changes the node from outside, so this wait too ends with the run. */
  *#atBreakpoint(): Process {
    const run = this.#run;
    const { name, boundary } = this.#site;
    if (this.#node && !isAtBreakpoint(this.#node)) return;
    const breakpoint = breakpointOf(run);
    const message = breakpoint?.(
      this.#node ?? {
        id: nodeId(run.identity.name, name),
        name,
        displayName: displayNameOf(name, boundary?.node),
        type: this.#type,
        phase: 'Pending',
        ...this.#fields,
      },
    );
    if (message === undefined || hasUnrecordedWork(run, name)) {
      if (this.#node) run.nodes.update(this.#node, pastBreakpoint(run.now));
      if (this.#node) run.journal.decided('breakpointPassed');
      return;
    }
    this.#guard.check();
    const node = this.#begin({ phase: 'Pending', synchronizationStatus: { waiting: waitingAtBreakpoint } });
    run.nodes.update(node, { message });
    run.journal.hurry();
    yield* this.#guard.sleepUntil(Infinity);
  }

  /** A node that exists has its slot, unless a manual retry has put it back in line. */
  *#acquireSlot(slots: Slots): Process {
    const node = this.#node;
    const isBackInLine = node?.synchronizationStatus?.waiting === waitingToRestart;
    this.#releaseSlot =
      node && !isBackInLine ? slots.occupy() : yield* slots.acquire(this.#site.order, this.#guard, this.#failFast);
    if (node?.daemoned) this.#releaseSlot();
    if (!isBackInLine) return;
    this.#record({ synchronizationStatus: { waiting: 'parallelism' } });
    if (slots.isLimited) this.#run.journal.decided('slotGranted');
  }

  /** `pod` is the name of the step's pod if it can have only one. Otherwise each attempt completes the inputs. */
  *#bindInputs({ template }: Resolved, pod: string | undefined): Process<Inputs | undefined> {
    const [run, site, guard, env] = [this.#run, this.#site, this.#guard, this.#environment(pod)];
    if (this.#node?.inputs) return yield* storedInputs({ run, site, template, env }, this.#node.inputs, guard);
    let inputs = yield* bindInputs(run, { template, supplied: site.arguments(), env, guard });
    run.budget.bind(inputs);
    if (pod)
      inputs = yield* completeInputs({ run, site, template, inputs, env }, variablesOf({ 'pod.name': pod }), guard);
    this.#record({ inputs });
    return inputs;
  }

  #environment(pod: string | undefined, inputs?: Inputs): Environment {
    const { name, variables } = this.#site;
    const names = variablesOf({ 'node.name': name, 'pod.name': pod });
    return this.#run.environment(layered(inputVariables(inputs), layered(names, variables)), name);
  }

  #setDisplayName({ template }: Resolved, env: Environment): void {
    const displayName = substituteDeep(template.annotations?.[annotations.displayName], env);
    if (displayName) this.#record({ displayName });
  }

  *#acquireLocks({ template, env }: Callee): Process {
    if (!template.synchronization) return;
    const { locks, identity, nodes } = this.#run;
    const synchronization = substituteDeep(template.synchronization, env);
    const node = this.#begin({ phase: 'Pending', synchronizationStatus: { waiting: 'lock' } });
    yield* locks.acquire({
      holder: holderName(identity, node.id),
      synchronization,
      order: this.#site.order,
      guard: this.#guard,
      onWait: (waiting, message) => nodes.update(node, { message, synchronizationStatus: { waiting } }),
    });
  }

  *#memoized(callee: Callee, retryStrategy: RetryStrategy | undefined): Process<Outcome> {
    const memoize = substituteDeep(callee.template.memoize, callee.env);
    if (memoize && !this.#node?.memoizationStatus) {
      const { status, outputs } = yield* lookUpMemo(this.#run, memoize, this.#guard);
      // The entry may be older than the schema.
      status.hit &&= outputFaults(callee.template, outputs).size === 0;
      this.#record({ memoizationStatus: status });
      if (status.hit) {
        const hit = this.#run.budget.fit(applicantOf(this.#site), { phase: 'Succeeded', outputs }, 1);
        this.#run.globals.export(hit.outputs);
        return hit;
      }
    }
    const slot = { node: this.#node, open: (fields: Partial<NodeFields>) => this.#begin(fields) };
    const outcome = retryStrategy
      ? yield* runWithRetries(callee, retryStrategy, this.#begin({ phase: 'Running' }))
      : yield* runAttempt(callee, { ...slot, guard: this.#guard, failFast: this.#failFast, earlier: [] });
    if (memoize && this.#node && outcome.phase === 'Succeeded')
      yield* saveMemo(this.#run, memoize, this.#node, outcome.outputs);
    return outcome;
  }

  #daemoned(): void {
    if (this.#node) this.#run.nodes.update(this.#node, { daemoned: true });
    this.#releaseSlot?.();
  }

  /** Sets fields on the node, or keeps them until it is made. */
  #record(fields: Partial<NodeStatus>): void {
    if (this.#node) this.#run.nodes.update(this.#node, fields);
    else this.#fields = { ...this.#fields, ...fields };
  }

  #begin(fields: Partial<NodeFields>): NodeStatus {
    this.#checkRoom();
    return this.#open(fields);
  }

  #open(fields: Partial<NodeFields>): NodeStatus {
    if (this.#node) return this.#node;
    const { name, parents, boundary } = this.#site;
    const placement = { name, parents, boundary: boundary?.node };
    this.#node = this.#run.nodes.add(placement, { type: this.#type, phase: 'Pending', ...this.#fields, ...fields });
    if (boundary?.slots.isLimited) this.#run.journal.decided('slotGranted');
    if (boundary?.hasDaemons) this.#run.journal.decided('daemonSeenAlive');
    return this.#node;
  }
}

function kindFor({ kinds }: Context, template: Template): Kind {
  const kind = kindOf(template);
  if (!kind) throw new StepError(`template "${template.name}" has none of ${templateKinds.join(', ')}`);
  return kinds[kind];
}

function checkDepth({ budget }: Context, { boundary }: CallSite): void {
  if ((boundary?.depth ?? 0) < limits.callDepth) return;
  budget.countTooDeep();
  throw new StepError(`Maximum recursion depth exceeded: templates may call templates ${limits.callDepth} deep.`);
}
