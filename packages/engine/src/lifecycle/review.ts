import {
  chunkOf,
  isChunk,
  isFailure,
  isFinished,
  parseTime,
  type Arguments,
  type DagTemplate,
  type Inputs,
  type NodeStatus,
  type Parameter,
  type Template,
  type WorkflowStep,
} from '@tiphys/core';
import { evaluateDepends, layered, substituteDeep, variablesOf, type Environment, type Variables } from '@tiphys/expr';
import { type Target, hasTaggedNames } from '@tiphys/spec';
import { usesArtifactGC } from '../artifact-gc/garbage.ts';
import { isReused, membersOf, plainName } from '../graph/edges.ts';
import { stateOf } from '../graph/node-state.ts';
import { graphOf, hasResult, neededFor, targetsOf } from '../kinds/dag-graph.ts';
import { checkRoomToRestore, LoopMembers } from '../kinds/loop-members.ts';
import { decideLoop } from '../kinds/loop.ts';
import { evaluateSkip, memberVariables, nameVariable } from '../kinds/member.ts';
import { withMemberNames } from '../loaded/member-names.ts';
import { reviseNodes } from '../requests/retry-nodes.ts';
import { isChunkable } from '../rules/chunkable.ts';
import { failureOf } from '../rules/failure.ts';
import { lastRetryVariables } from '../rules/retry-policy.ts';
import type { Process } from '../runtime/scheduler.ts';
import { evaluateAgain } from '../scope/evaluate-again.ts';
import { namingEnvironment } from '../scope/globals.ts';
import { bindInputs, evaluateArguments, inputVariables } from '../scope/inputs.ts';
import { isLoop, itemVariables } from '../scope/items.ts';
import { Siblings, siblingsIn, type Sibling } from '../scope/siblings.ts';
import type { Run } from './run.ts';

/**
 * After a manual retry, takes again each decision that rests on a parameter: `when`, a loop's list, a DAG's target and
 * the name of a template, a step or a dependency. Where one now comes out otherwise, the nodes that rest on it go. With the same parameters it finds
 * nothing, so it needs no record of the old ones, and may be repeated after a crash. What follows a template from which
 * the stock CLI has removed a step goes too.
 */
export function* reviewDecisions(run: Run): Process {
  if (run.number === 0 || (run.status.phase === 'Running' && !run.repair.owesReview)) return;
  // What one round reopens has a `when` of its own.
  while (yield* reviewOnce(run)) yield* run.journal.decisionsStored();
  run.globals.withdrawOutputs();
  if (run.repair.owesReview) run.journal.decided('repairCompleted');
  run.repair.owesReview = false;
}

/** Gives whether it has changed anything. */
function* reviewOnce(run: Run): Process<boolean> {
  const { identity, nodes, spec, globals } = run;
  const root = nodes.find(identity.name);
  if (!root) return false;
  const review = new Review(run);
  const call = { node: root, target: { template: spec.entrypoint }, scope: run.loaded.scope, variables: globals };
  yield* review.call(call, { parameters: globals.parametersFor(layered(globals, lastAttemptOf(run, root).variables)) });
  if (review.outdated.size + review.incomplete.size === 0) return false;

  const revised = reviseNodes(
    {
      workflowName: identity.name,
      stored: Object.fromEntries(nodes.byId),
      now: run.now,
      isLive: run.status.phase === 'Running',
    },
    review,
  );
  const reopens = ({ id, phase }: NodeStatus): boolean => isFinished(nodes.byId.get(id)?.phase) && !isFinished(phase);
  const hasChanged = Object.keys(revised.nodes).length < nodes.byId.size || Object.values(revised.nodes).some(reopens);
  if (hasChanged) nodes.replace(revised.nodes, revised.rerun);
  return hasChanged;
}

interface KeptCall {
  node: NodeStatus;
  target: Target;
  /** The caller's. */
  scope: string;
  variables: Variables;
}

/** A call of a steps or DAG template, as its members see it. */
interface Caller {
  name: string;
  root: 'steps' | 'tasks';
  scope: string;
  siblings: Siblings;
  variables: Variables;
}

class Review {
  /** IDs of the nodes that the new parameters would not have made. */
  readonly outdated = new Set<string>();
  /** IDs of the groups and DAGs that need other members than they have. */
  readonly incomplete = new Set<string>();
  readonly #run: Run;
  #byBoundary: Map<string | undefined, NodeStatus[]> | undefined;
  /** Chunks whose nodes today's templates need in memory. */
  #keptBack = 0;

  constructor(run: Run) {
    this.#run = run;
  }

  *call(kept: KeptCall, supplied: Arguments): Process {
    const { node, target, scope: callerScope, variables: outer } = kept;
    const run = this.#run;
    const { body, variables: ofAttempt } = lastAttemptOf(run, node);
    const resolved = run.library.find(target, callerScope);
    // A failure that was tolerated stays as it is, and a memoized result is its key's business.
    if (!resolved || !holdsSteps(body) || isFailure(node.phase) || node.memoizationStatus) return;
    const [chunkNode] = membersOf(run.nodes.byId, body).filter(isChunk);
    if (chunkNode) return yield* this.#inChunk(body, chunkNode, () => this.call(kept, supplied));
    const { scope } = resolved;

    const names = layered(variablesOf({ 'node.name': body.name }), ofAttempt);
    let inputs: Inputs | undefined;
    try {
      inputs = yield* this.#inputs(node, resolved.template, supplied, layered(names, outer));
    } catch (error) {
      // A call that goes on meets the same fault by itself, and one that has ended stays as it is.
      return void failureOf(error);
    }

    const own = layered(inputVariables(inputs), layered(names, outer));
    const template = this.#named(body, resolved.template, own);
    if (!template) return;
    const root = template.dag ? 'tasks' : 'steps';
    const members = siblingsIn(template, plainName(body));
    const siblings = new Siblings(run, root, scope, members);
    const variables = layered(siblings, own);
    if (template.dag) this.#target(body, template.dag, members, variables);
    for (const sibling of members.values()) {
      const caller: Caller = { name: plainName(body), root, scope, siblings, variables };
      yield* isLoop(sibling.step) ? this.#loop(caller, sibling) : this.#member(caller, sibling, sibling.nodeName);
    }
  }

  /** Brings a chunk's nodes back to be looked at. They leave again unless something is found. */
  *#inChunk(parent: NodeStatus, chunkNode: NodeStatus, look: (first: readonly NodeStatus[]) => Process): Process {
    const { nodes, outbox } = this.#run;
    checkRoomToRestore(this.#run);
    const chunk = yield* outbox.ask('getChunk', { key: chunkOf(chunkNode)?.key ?? '' });
    if (!chunk) return;
    const region = nodes.restoreChunk(parent, chunkNode, chunk);
    const found = (): number => this.outdated.size + this.incomplete.size + this.#keptBack;
    const before = found();
    this.#byBoundary = undefined;
    yield* look(region.first);
    if (!isChunkable(this.#run, region)) this.#keptBack++;
    if (found() === before) nodes.replaceByChunk(region, chunkNode);
  }

  /** What was read from a ConfigMap keeps its value. */
  *#inputs(node: NodeStatus, template: Template, supplied: Arguments, variables: Variables): Process<Inputs> {
    const { parameters: stored = [], artifacts } = node.inputs ?? {};
    const read = stored.filter(({ valueFrom }) => valueFrom?.configMapKeyRef);
    const bound = yield* bindInputs(this.#run, {
      template: { inputs: { parameters: template.inputs?.parameters } },
      supplied: { parameters: [...read, ...(supplied.parameters ?? [])] },
      env: this.#environment(variables, node, 'inputs'),
      guard: this.#run.guard(false),
    });
    return { ...bound, artifacts };
  }

  /** The template with the names that its members have now. A step under a name that it no longer has goes. */
  #named(call: NodeStatus, written: Template, variables: Variables): Template | undefined {
    if (!hasTaggedNames(written)) return written;
    const { nodes } = this.#run;
    const env = namingEnvironment(this.#run, variables, call.name);
    const { value: template, mayDiffer } = evaluateAgain(env, (watched) => withMemberNames(written, watched), 'fixed');
    if (!mayDiffer && isFinished(call.phase)) return template;
    const members = siblingsIn(template ?? {}, plainName(call));
    this.#byBoundary ??= Map.groupBy(nodes.byId.values(), ({ boundaryID }) => boundaryID);
    for (const { id, name } of this.#byBoundary.get(call.id) ?? []) {
      const [, step] = /^(?:\[\d+\])?\.([^.(~]+)/.exec(name.slice(plainName(call).length)) ?? [];
      if (step !== undefined && !members.has(step)) this.outdated.add(id);
    }
    const nodeOf = (task: string): NodeStatus | undefined => nodes.find(`${plainName(call)}.${task}`);
    for (const { task, depends, dependencies } of template?.dag ? graphOf(template.dag).values() : []) {
      const node = nodeOf(task.name);
      if (node?.phase !== 'Omitted') continue;
      const before = dependencies.map((each) => nodeOf(each.task.name)?.phase);
      const mayRun = depends
        ? evaluateDepends(depends, (other, result) => hasResult(nodes.byId, nodeOf(other), result))
        : !before.some((phase) => phase === 'Omitted' || isFailure(phase));
      if (mayRun || !before.every(isFinished)) this.outdated.add(node.id);
    }
    return template;
  }

  #target(dag: NodeStatus, written: DagTemplate, members: ReadonlyMap<string, Sibling>, variables: Variables): void {
    const neededTasks = (env: Environment): Set<string> => {
      const targets = targetsOf(graphOf(written), substituteDeep(written.target, env));
      return new Set(Array.from(neededFor(targets), ({ task }) => task.name));
    };
    const { value: needed, mayDiffer } = evaluateAgain(
      this.#environment(variables, dag, 'review'),
      neededTasks,
      'fixed clock',
    );
    if (!mayDiffer && (isFinished(dag.phase) || !needed)) return;
    for (const [name, { nodeName }] of members) {
      const node = this.#run.nodes.find(nodeName);
      if (!needed || (!node && needed.has(name))) this.incomplete.add(dag.id);
      else if (node && !isFinished(node.phase) && !needed.has(name)) this.outdated.add(node.id);
    }
  }

  *#loop(caller: Caller, sibling: Sibling): Process {
    const { nodes, scheduler } = this.#run;
    const { step, nodeName, groupName } = sibling;
    const group = nodes.find(groupName);
    const whole = nodes.find(nodeName);
    if (!group || (whole && whole.type !== 'TaskGroup' && whole.phase !== 'Skipped')) return;
    if (stateOf(group)?.is === 'skippedByRequest') return;
    if (scheduler.isSpent) yield [];

    // With the clock and the random values that the loop itself has, its list can be made again as it was.
    const fixed = { now: parseTime(group.startedAt), acrossRuns: true };
    const env = this.#run.environment(caller.variables, `${nodeName}/items`, fixed);
    const { value: plan, mayDiffer } = evaluateAgain(env, (watched) => decideLoop(step, watched), 'fixed');
    const items = plan && 'length' in plan ? plan : undefined;
    if (whole?.phase === 'Skipped') {
      if (mayDiffer && plan && ('length' in plan || plan.phase !== 'Skipped')) this.outdated.add(whole.id);
      return;
    }

    const mayChange = mayDiffer || (!isFinished(group.phase) && items !== undefined);
    const existing = (): NodeStatus[] => caller.siblings.membersOf(sibling);
    const loop = { stepName: nodeName, items: items ?? [], group, existing };
    const members = yield* LoopMembers.of(this.#run, loop, mayChange && items !== undefined);
    // The stock CLI empties a group that it reopens, so a list that is now empty may have had items.
    const wasEmptied = !isFinished(group.phase) && existing().length === 0;
    if (wasEmptied || (mayChange && !members.areAsListed)) {
      this.incomplete.add(group.id);
      for (const node of existing()) if (members.positionOf(node) === undefined) this.outdated.add(node.id);
    }

    const looksInChunks = this.#mayDecideInside(step, caller.scope);
    const review = function* (this: Review, some: readonly NodeStatus[]): Process {
      for (const node of some) {
        const position = isChunk(node) ? undefined : members.positionOf(node);
        if (isChunk(node) && looksInChunks) yield* this.#inChunk(group, node, review);
        else if (position !== undefined)
          yield* this.#member(caller, sibling, plainName(node), itemVariables(loop.items.at(position) ?? null));
      }
    }.bind(this);
    yield* review(existing().filter((node) => !isChunk(node) || members.chunks.has(node)));
  }

  /** A member that has succeeded, with no condition and no steps of its own, has no decision to take again. */
  #mayDecideInside(step: WorkflowStep, scope: string): boolean {
    const { library, spec } = this.#run;
    const template = library.find(step, scope)?.template;
    return Boolean(step.when || !template || template.steps || template.dag) || usesArtifactGC(spec, library.all());
  }

  *#member(caller: Caller, { step, groupName }: Sibling, name: string, item?: Variables): Process {
    const run = this.#run;
    const node = run.nodes.find(name);
    const group = run.nodes.find(groupName);
    if (!node && group && !isFinished(group.phase)) this.incomplete.add(group.id);
    if (!node) return;
    if (run.scheduler.isSpent) yield [];
    const stepName = nameVariable(caller.root, step, name, caller.name);
    const variables = memberVariables(caller.variables, stepName, item);

    // A step that has begun stays, whatever its `when` says now.
    const wasSkipped = node.phase === 'Skipped' && !isReused(node);
    const hasBegun = isFinished(node.phase) || (run.status.phase === 'Running' && !node.synchronizationStatus);
    if (step.when && (wasSkipped || !hasBegun)) {
      const isSkipped = this.#again(variables, node, (env) => evaluateSkip(step, env) !== undefined);
      if (isSkipped !== 'same' && isSkipped !== wasSkipped) return void this.outdated.add(node.id);
    }
    const mayHoldSteps = holdsSteps(node) || node.type === 'Retry';
    if (!mayHoldSteps && isFinished(node.phase)) return;

    const target = { template: node.templateName, templateRef: node.templateRef, inline: step.inline };
    const named = this.#again(variables, node, (env) => calledName(substituteDeep(targetOf(step), env)));
    if (named !== 'same' && named !== calledName(target)) {
      if (!isFinished(node.phase)) this.outdated.add(node.id);
      return;
    }
    if (!mayHoldSteps) return;
    const attempt = lastAttemptOf(run, node);
    const parameters = step.arguments?.parameters?.flatMap((argument) =>
      this.#argument(node, attempt.body, argument, layered(variables, attempt.variables)),
    );
    const inner = step.inline ? variables : layered(stepName, run.globals);
    // In a process of its own, since calls nest deeper than the stack allows generators to.
    const call = run.scheduler.spawn(
      this.call({ node, target, scope: caller.scope, variables: inner }, { parameters }),
    );
    while (call.process) yield [call.ended];
  }

  /** The value that the call was given, unless a parameter has changed it. */
  #argument(node: NodeStatus, body: NodeStatus, argument: Parameter, variables: Variables): Parameter[] {
    const evaluate = (env: Environment): Parameter[] =>
      evaluateArguments({ parameters: [argument] }, env).parameters ?? [];
    const { value, mayDiffer } = evaluateAgain(this.#environment(variables, node, 'arguments'), evaluate, 'fresh');
    const stored = (body.inputs ?? node.inputs)?.parameters?.find(({ name }) => name === argument.name);
    return stored?.value !== undefined && !(mayDiffer && value) ? [stored] : (value ?? []);
  }

  #again<T>(variables: Variables, node: NodeStatus, decide: (env: Environment) => T): T | 'same' | 'faulty' {
    const { value, mayDiffer } = evaluateAgain(this.#environment(variables, node, 'review'), decide, 'fixed clock');
    return mayDiffer ? (value ?? 'faulty') : 'same';
  }

  #environment(variables: Variables, { name, startedAt }: NodeStatus, purpose: string): Environment {
    return this.#run.environment(variables, `${name}/${purpose}`, { now: parseTime(startedAt) });
  }
}

/** The node that holds a call's steps, and what it reads of its retries. */
function lastAttemptOf({ nodes }: Run, node: NodeStatus): { body: NodeStatus; variables: Variables } {
  const attempts = node.type === 'Retry' ? membersOf(nodes.byId, node) : [];
  const counts = attempts.length > 0 && {
    retries: String(attempts.length - 1),
    ...lastRetryVariables(attempts.at(-2)),
  };
  return { body: attempts.at(-1) ?? node, variables: variablesOf(counts || {}) };
}

function holdsSteps({ type }: NodeStatus): boolean {
  return type === 'Steps' || type === 'DAG';
}

function targetOf({ template, templateRef }: Target): Target {
  return { template, templateRef };
}

function calledName({ template, templateRef }: Target): string {
  return JSON.stringify([template || '', templateRef?.name, templateRef?.template]);
}
