import {
  exitHandlerName,
  isFailure,
  isFinished,
  type NodePhase,
  type NodeStatus,
  type WorkflowStep,
} from '@tiphys/core';
import {
  evaluateWhen,
  layered,
  substitute,
  substituteDeep,
  variablesOf,
  type Environment,
  type Variables,
} from '@tiphys/expr';
import { isSettled, isUndecided, isWithin, membersOf, plainName, type NodeMap } from '../graph/edges.ts';
import { siteFields, type CallSite } from '../rules/contract.ts';
import { failureOf, hasStarted } from '../rules/failure.ts';
import { Hooks } from '../rules/hooks.ts';
import type { Outcome } from '../runtime/node-store.ts';
import type { Order, Process } from '../runtime/scheduler.ts';
import { evaluateArguments } from '../scope/inputs.ts';
import { lazyVariables, type Readers } from '../scope/lazy-variables.ts';
import { needsResultOf, readsResultOf } from '../scope/result-readers.ts';
import type { Boundary } from './boundary.ts';
import { mayGetPastFailures } from './dag-graph.ts';

const longestQuotedCondition = 1000;

/** A step or task, or one member of its loop. */
export interface Member {
  boundary: Boundary;
  step: WorkflowStep;
  name: string;
  parents: readonly NodeStatus[];
  order: Order;
  item?: Variables;
  /** Whether another task is written to run when this one fails. */
  failureIsHandled?: boolean;
}

/** Runs a member until later steps may start: it has settled, and its hooks have ended. It may be left without a node. */
export function* runMember(member: Member, offer?: (node: NodeStatus) => void): Process {
  const { boundary, name, order, item } = member;
  // A loop waits for its members, before it starts a process for them.
  if (!item) yield* boundary.turnOf(name, order);
  if (boundary.leavesOut(name, item !== undefined)) return;
  yield* boundary.countAsLive(superviseMember(member));
  const { run, guard } = boundary.work;
  const node = run.nodes.find(name);
  // Otherwise it may owe a hook, which a retry must find.
  if (!node || guard.interruption !== undefined || run.budget.exceeded) return;
  if (offer) offer(node);
  else run.chunker.offer(node);
}

function* superviseMember(member: Member): Process {
  const { boundary, step, name } = member;
  const { run } = boundary.work;
  const site = isFinished(run.nodes.find(name)?.phase) ? undefined : prepare(member);
  const call = site && run.scheduler.spawn(run.call(site));
  const hooks = step.hooks || step.onExit ? hooksOf(member) : undefined;

  let node = run.nodes.find(name);
  while (!isSettled(node)) {
    if (node) hooks?.poll(node, hookVariables(member, node));
    else if (!call?.process) return;
    yield [run.nodes.changed(name), node ? undefined : call?.ended];
    node = run.nodes.find(name);
  }
  boundary.memberSettled(step, node, member.failureIsHandled);

  const ending = hooks && runLastHooks(member, hooks);
  // After a rebuild a daemon may have ended, while the steps that began beside it still run.
  if (node.daemoned || (ending && wasReady(run.nodes.byId, node))) {
    if (node.daemoned) hooks?.poll(node, hookVariables(member, node));
    if (call) boundary.keepDaemon(call);
    if (ending) boundary.keepDaemon(run.scheduler.spawn(ending));
  } else if (ending) {
    yield* ending;
  }
}

function wasReady(nodes: NodeMap, node: NodeStatus): boolean {
  return (node.type === 'Retry' ? membersOf(nodes, node) : [node]).some(({ podIP }) => podIP !== undefined);
}

/** Gives a member a node that stands for not running it. */
export function skipMember({ boundary, step, name, parents }: Member, outcome: Outcome): void {
  const { run } = boundary.work;
  const fields = { ...siteFields(run, { target: step, boundary }), type: 'Skipped', phase: 'Pending' } as const;
  run.nodes.finish(run.nodes.find(name) ?? run.nodes.add({ name, parents, boundary: boundary.node }, fields), outcome);
}

/** Why the step's `when` skips it, if it does. */
export function evaluateSkip({ when }: WorkflowStep, env: Environment): Outcome | undefined {
  const condition = when && substitute(when, env);
  env.unknowns?.insist(condition);
  if (!condition || evaluateWhen(condition, env.budget)) return undefined;
  return { phase: 'Skipped', message: `when '${condition.slice(0, longestQuotedCondition)}' evaluated false` };
}

/** `steps.name` or `tasks.name`. That of a loop's member has its index and item. */
export function nameVariable(root: string, { name }: WorkflowStep, nodeName: string, callName: string): Variables {
  const inCall = nodeName.slice(callName.length);
  return variablesOf({ [`${root}.name`]: inCall.includes('(') ? inCall.slice(inCall.indexOf('.') + 1) : name });
}

function nameVariableOf({ boundary, step, name }: Member): Variables {
  return nameVariable(boundary.root, step, name, plainName(boundary.node));
}

export function memberVariables(ofTemplate: Variables, name: Variables, item: Variables | undefined): Variables {
  // As in Argo, a template that was called by a step or task has that one's name in all of its own text.
  const own = layered(ofTemplate, name);
  return item ? layered(item, own) : own;
}

export function variablesOfMember(member: Member): Variables {
  return memberVariables(member.boundary.variables, nameVariableOf(member), member.item);
}

/** The call to make, unless the member is skipped or cannot be evaluated; then it gets its node here. */
function prepare(member: Member): CallSite | undefined {
  const { boundary, step, name, parents, order } = member;
  const { run, template, site } = boundary.work;
  const variables = variablesOfMember(member);
  const environment = (purpose: string): Environment => run.environment(variables, `${name}/${purpose}`);
  try {
    const skip = isUndecided(run.nodes.find(name)) ? evaluateSkip(step, environment('when')) : undefined;
    if (skip) {
      skipMember(member, skip);
      return undefined;
    }
    const env = environment('template');
    const named = substituteDeep({ template: step.template, templateRef: step.templateRef }, env);
    env.unknowns?.insist(named);
    return {
      name,
      parents,
      boundary,
      target: { ...named, inline: step.inline },
      arguments: (extend = (own) => own) =>
        evaluateArguments(step.arguments, run.environment(extend(variables), `${name}/arguments`)),
      variables: step.inline ? variables : layered(nameVariableOf(member), run.globals),
      order,
      onExit: site.onExit,
      abort: boundary.abort,
      isOfLoop: member.item !== undefined,
      failsCaller: !step.continueOn && !member.failureIsHandled && !mayGetPastFailures(template),
      captureResult: readsResultOf(template, step.name),
      needsResult: needsResultOf(template, step.name),
    };
  } catch (error) {
    skipMember(member, failureOf(error));
    return undefined;
  }
}

export function hooksOf({ boundary, step, name, order }: Member): Hooks {
  const { run, site } = boundary.work;
  return new Hooks(run, { hooks: step.hooks, onExit: step.onExit, name, boundary, order, inExitHandler: site.onExit });
}

/** To its hooks, the step's name means this very member. An output parameter that it failed to write is empty. */
function hookVariables(member: Member, node: NodeStatus, phase?: NodePhase): Variables {
  const { boundary, step } = member;
  const readers = boundary.siblings.readersOfNode(phase ? { ...node, phase } : node, step);
  const own: Readers = new Map();
  for (const [name, read] of readers) {
    const mayBeLost = isFailure(node.phase) && name.startsWith('outputs.parameters.');
    own.set(`${boundary.root}.${step.name}.${name}`, mayBeLost ? () => read() ?? '' : read);
  }
  return layered(lazyVariables(own), variablesOfMember(member));
}

function* runLastHooks(member: Member, hooks: Hooks): Process {
  const { nodes } = member.boundary.work.run;
  while (!isFinished(nodes.find(member.name)?.phase)) yield [nodes.changed(member.name)];
  const node = nodes.find(member.name);
  if (node && !hasStarted(node) && owesExitHandler(member)) yield* hooks.exit([node], hookVariables(member, node));
  if (!node || !hasStarted(node)) return;
  // A quick step may never be seen running, but its hooks must not depend on that.
  if (node.phase !== 'Error') hooks.poll(node, hookVariables(member, node, 'Running'));
  const variables = hookVariables(member, node);
  hooks.poll(node, variables, true);
  yield* hooks.finished();
  yield* hooks.exit([node], variables);
}

/** A repair has thrown the step's exit handler away, perhaps half done, and the step was cut off before it began again. */
function owesExitHandler({ boundary, name }: Member): boolean {
  const { nodes, superseded, repair } = boundary.work.run;
  const handler = exitHandlerName(name);
  return (
    isFailure(nodes.find(name)?.phase) &&
    (nodes.find(handler) !== undefined ||
      superseded.some(({ node, run }) => run > repair.since && isWithin(node.name, handler)))
  );
}
