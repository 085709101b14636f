import { annotations, isFailure, isFinished, limits, podName } from '@tiphys/core';
import type { Inputs, NodeStatus, NodeType, RetryStrategy } from '@tiphys/core';
import { layered, substituteDeep, variablesOf, type Environment } from '@tiphys/expr';
import { kindFor } from '../kinds/index.ts';
import { hasUnrecordedWork } from '../lifecycle/unrecorded.ts';
import { isRestricted } from '../restrictions/submission.ts';
import { checkTemplateUnchanged } from '../restrictions/template-version.ts';
import type { Guard } from '../run/guard.ts';
import type { NodeFields, Outcome } from '../run/node-tree.ts';
import type { Run } from '../run/run.ts';
import { Signal, type Process } from '../run/scheduler.ts';
import { bindInputs, inputVariables } from '../scope/inputs.ts';
import { holderName } from '../sharing/locks.ts';
import { waitingToRestart, type Slots } from '../sharing/slots.ts';
import type { Resolved } from '../spec/library.ts';
import { StepError } from '../step-error.ts';
import { runAttempt, type Callee } from './attempt.ts';
import { siteFields, type CallSite } from './call-site.ts';
import { LeftOut, type FailFast } from './fail-fast.ts';
import { beforeStart, failureOf } from './failure.ts';
import { lookUpMemo, saveMemo } from './memoize.ts';
import { runWithRetries } from './retries.ts';

/**
 * Runs a template under the rules that all kinds share, outermost first: suspension, the caller's parallelism, inputs,
 * locks, memoization, retries. The node is made as late as possible, and always ends.
 */
export function* runCall(run: Run, site: CallSite): Process {
  const existing = run.nodes.find(site.name);
  if (!isFinished(existing?.phase)) yield* new Call(run, site, existing).perform();
}

class Call {
  readonly #run: Run;
  readonly #site: CallSite;
  readonly #guard: Guard;
  #node: NodeStatus | undefined;
  /** Until the template and its inputs are known, a failure leaves a node of type Skipped. */
  #type: NodeType = 'Skipped';
  #fields: Partial<NodeStatus>;
  #releaseSlot: (() => void) | undefined;
  #callee: Callee | undefined;

  constructor(run: Run, site: CallSite, node: NodeStatus | undefined) {
    this.#run = run;
    this.#site = site;
    this.#node = node;
    this.#guard = run.guard(site.onExit);
    this.#fields = siteFields(run, site);
  }

  *perform(): Process {
    const { nodes, journal, claims, identity } = this.#run;
    let outcome: Outcome;
    try {
      outcome = yield* this.#underRules();
    } catch (error) {
      if (error instanceof LeftOut) [this.#type, this.#fields] = ['Skipped', siteFields(this.#run, this.#site)];
      const waited = this.#node === undefined || this.#node.synchronizationStatus !== undefined;
      outcome = waited ? beforeStart(failureOf(error)) : failureOf(error);
    }
    const node = this.#open({ phase: 'Pending' });
    // Attempts emit metrics for themselves. This is for a step that ends without one, as on a cache hit.
    const hasAttempts = node.type === 'Retry' && node.children !== undefined;
    if (this.#callee && !hasAttempts && node.type !== 'Skipped') this.#run.metrics.followNode(this.#callee, node);
    nodes.finish(node, outcome);
    if (isFailure(outcome.phase)) journal.pin();
    claims.release(holderName(identity, node.id));
    this.#releaseSlot?.();
  }

  /** Only a step that has not begun can be left out. */
  get #failFast(): FailFast | undefined {
    return this.#node || this.#site.hooked ? undefined : this.#site.boundary?.failFast;
  }

  *#underRules(): Process<Outcome> {
    const run = this.#run;
    const { boundary, target } = this.#site;
    if (!this.#node || this.#node.synchronizationStatus) yield* this.#whileSuspended();
    checkSize(run, this.#site);
    if (!this.#node) yield* checkTemplateUnchanged(run);
    const resolved = yield* run.library.resolve(target, boundary?.scope ?? run.library.localScope);
    const kind = kindFor(resolved.template);
    const retryStrategy = resolved.template.retryStrategy ?? run.spec.retryStrategy;
    const type = retryStrategy ? 'Retry' : kind.nodeType(run.config);

    this.#type = type;
    if (boundary && kind.occupies !== 'nothing') yield* this.#acquireSlot(boundary.slots);
    this.#type = 'Skipped';
    this.#failFast?.check();

    const inputs = yield* this.#bindInputs(resolved);
    const env = this.#environment(inputs);
    this.#type = type;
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
    yield* this.#acquireLocks(callee);
    return yield* this.#memoized(callee, substituteDeep(retryStrategy, env));
  }

  /** A suspended workflow starts nothing. Resuming changes the spec, so the wait ends with this run. */
  *#whileSuspended(): Process {
    if (!this.#run.isSuspended || hasUnrecordedWork(this.#run, this.#site.name)) return;
    while (this.#guard.interruption === undefined) yield [new Signal(), this.#guard.deadline];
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
    if (slots.isLimited) this.#run.journal.pin();
  }

  *#bindInputs({ template }: Resolved): Process<Inputs | undefined> {
    // Under restrictions the status is not believed: an input's `path` could replace the step's program.
    if (this.#node?.inputs && !isRestricted(this.#run.config)) return this.#node.inputs;
    const request = { template, supplied: this.#site.arguments(), env: this.#environment(), guard: this.#guard };
    const inputs = yield* bindInputs(this.#run, request);
    countInputs(this.#run, inputs);
    this.#record({ inputs });
    return inputs;
  }

  #environment(inputs?: Inputs): Environment {
    const { name, variables } = this.#site;
    const names = variablesOf({
      'node.name': name,
      'pod.name': podName(this.#run.workflow, { ...this.#fields, name }),
    });
    return this.#run.environment(layered(inputVariables(inputs), layered(names, variables)), name);
  }

  #setDisplayName({ template }: Resolved, env: Environment): void {
    const displayName = substituteDeep(template.annotations?.[annotations.displayName], env);
    if (displayName) this.#record({ displayName });
  }

  *#acquireLocks({ template, env }: Callee): Process {
    if (!template.synchronization) return;
    const { claims, identity, nodes } = this.#run;
    const synchronization = substituteDeep(template.synchronization, env);
    const node = this.#open({ phase: 'Pending', synchronizationStatus: { waiting: 'lock' } });
    yield* claims.acquire({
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
      this.#record({ memoizationStatus: status });
      // The cache can change, and a node that is yet to be made is pinned then.
      if (this.#node || status.hit) this.#run.journal.pin();
      if (status.hit) {
        this.#run.globals.export(outputs);
        return { phase: 'Succeeded', outputs };
      }
    }
    const slot = { node: this.#node, open: (fields: Partial<NodeFields>) => this.#open(fields) };
    const outcome = retryStrategy
      ? yield* runWithRetries(callee, retryStrategy, this.#open({ phase: 'Running' }))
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

  #open(fields: Partial<NodeFields>): NodeStatus {
    if (this.#node) return this.#node;
    const { name, parents, boundary, hooked } = this.#site;
    const placement = { name, parents, boundary: boundary?.node };
    this.#node = this.#run.nodes.add(placement, { type: this.#type, phase: 'Pending', ...this.#fields, ...fields });
    // Who got a slot, whether a hook fired and whether a daemon was still alive depend on when things were seen.
    if (boundary?.slots.isLimited || boundary?.hasDaemons || hooked || this.#fields.memoizationStatus)
      this.#run.journal.pin();
    return this.#node;
  }
}

/** A status is measured only when it is stored, and by then a loop's members could have used up the memory. */
function countInputs(run: Run, inputs: Inputs | undefined): void {
  for (const { value = '' } of inputs?.parameters ?? []) run.inputCharacters += value.length;
  if (run.inputCharacters <= limits.nodesBytes) return;
  throw new RangeError(
    `the steps' inputs have passed ${limits.nodesBytes} characters. Pass large values as artifacts.`,
  );
}

function checkSize({ nodes }: Run, { boundary }: CallSite): void {
  if ((boundary?.depth ?? 0) >= limits.callDepth) {
    throw new StepError(`Maximum recursion depth exceeded: templates may call templates ${limits.callDepth} deep.`);
  }
  if (nodes.byId.size < limits.nodes) return;
  // Not a StepError: it ends the whole workflow, since going on step by step would only add more nodes.
  throw new RangeError(`the workflow has reached the limit of ${limits.nodes} nodes. Split it into child workflows.`);
}
