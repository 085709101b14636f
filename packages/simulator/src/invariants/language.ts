import {
  isFinished,
  labels,
  pendingRequests,
  readRequest,
  type NodeStatus,
  type RequestOptions,
  type Workflow,
} from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { isSameJson } from '../api/json.ts';
import { allNodesOf } from '../cluster/chunks.ts';
import { digitOf, type Execution } from '../cluster/ledger.ts';
import { changedNodes, isLiveRepair } from '../cluster/runs.ts';
import { hasFailed, History, isWithin, keyOf, type Entry, type Phase } from '../oracle/history.ts';
import { interpret, type Circumstances } from '../oracle/interpreter.ts';
import { holdsSteps, Program, type Call } from '../oracle/program.ts';
import { applyRetry, type Fate } from '../oracle/retry.ts';
import { stockCli } from '../people/stock-cli.ts';
import { planOf, type Plan } from '../scenario/plan.ts';
import type { Simulation } from '../simulation.ts';
import { isByController, isCutOff, isResetByClient, isReused, mayBeMissed, runOf } from './facts.ts';
import { checkPreview, succeed } from './preview.ts';

/** How many runs were held to the oracle, and how many of them were of each kind. */
export type Interpreted = Record<'runs' | 'retries' | 'resubmits' | 'repairs', number>;

/** When a run of a workflow ends, it has done just what the oracle makes of its text and of how its steps ended. */
export function checkLanguage(simulation: Simulation): Interpreted {
  const interpreted = { runs: 0, retries: 0, resubmits: 0, repairs: 0 };
  const byUid = new Map<string | undefined, Account>();
  const byName = new Map<string | undefined, Account>();
  simulation.server.onWrite(resources.workflows, (write) => {
    const { before, after, at, by } = write;
    if (!after) return;
    const { uid, name, labels: given } = after.metadata;
    if (!before) {
      const account = new Account(simulation, after, byName.get(given?.[labels.resubmittedFrom]), by === stockCli);
      byUid.set(uid, account);
      byName.set(name, account);
      return;
    }
    const faults = byUid.get(uid)?.follow(before, after, isByController(write), at) ?? [];
    if (faults.length > 0) simulation.violate('language', `in ${name}, ${faults.join('; ')}`);
    if (isFinished(before.status?.phase) || !isFinished(after.status?.phase) || byUid.get(uid)?.isBeyondOracle) return;
    interpreted.runs++;
    if (simulation.ledger.runs.since(uid) < runOf(after)) interpreted.repairs++;
    if (runOf(after) > 0) interpreted.retries++;
    else if (given?.[labels.resubmittedFrom]) interpreted.resubmits++;
  });
  return interpreted;
}

/** The nodes by the oracle's keys. Containers are parts of their pod's step. */
function nodesByKey({ metadata: { name = '' }, status }: Workflow): Map<string, NodeStatus> {
  const nodes = Object.values(allNodesOf(status)).filter(({ type }) => type !== 'Container');
  return new Map(nodes.map((node) => [keyOf(node.name.slice(name.length)), node]));
}

function parametersOf({ spec }: Workflow): Record<string, string | undefined> {
  return Object.fromEntries(spec.arguments?.parameters?.map(({ name, value }) => [name, value]) ?? []);
}

const stoppedByRequest = 'stopped by request';
const stoppedWaiting = `${stoppedByRequest} (the step never started)`;

/** A retry of a completed workflow from all its failures, which the oracle plans by itself. */
function isPlainRetry(before: Workflow, after: Workflow): boolean {
  const { restartSuccessful, nodeFieldSelector }: RequestOptions<'retry'> = readRequest(before, 'retry').request
    .options;
  const isSkip = pendingRequests(before).includes('skip');
  const isByName = !nodeFieldSelector || (restartSuccessful === true && nodeFieldSelector.startsWith('displayName='));
  return !isLiveRepair(before, after) && !isSkip && isByName;
}

function entryOf(node: NodeStatus): Entry {
  return {
    phase: isReused(node) ? 'Succeeded' : (node.phase as Phase),
    output: node.outputs?.parameters?.[0]?.value ?? node.outputs?.result,
    isReused: isReused(node),
    wasReady: node.podIP !== undefined,
  };
}

/** The oracle's account of one workflow, over all its runs. */
class Account {
  /** A repair has changed its parameters, so its steps have run under different ones. */
  isBeyondOracle = false;
  readonly #simulation: Simulation;
  readonly #plan: Plan;
  readonly #history = new History();
  #program: Program;
  /** As the stock CLI left it, until the controller has taken that over. */
  #rewritten: Workflow | undefined;
  /** In the first run of a memoized resubmit: what may be reused, by the key that it has in a first attempt. */
  #reusable = new Map<string, Entry>();
  /** The IDs of the suspend steps that have waited in this run. */
  readonly #waited = new Set<string>();
  /** The keys of the workflow's own hooks that had fired before a repair. They fire once, whatever comes of it. */
  readonly #fired = new Set<string>();
  /** The keys of the nodes that had ended when a repair reopened the template that they are in. */
  readonly #kept = new Set<string>();
  /** Nothing but retries under the same parameters has happened to it. */
  #isPlain: boolean;
  /** The stock CLI can turn a Terminate into a Stop, which brings back nothing that was cut off. */
  #wasTerminated = false;

  constructor(simulation: Simulation, submitted: Workflow, original: Account | undefined, isByStockCli: boolean) {
    this.#simulation = simulation;
    this.#plan = planOf(simulation.scenario, submitted.metadata.name);
    this.#program = new Program(this.#plan.workflow.spec, parametersOf(submitted));
    this.#isPlain = !original;
    this.isBeyondOracle = original?.isBeyondOracle === true && submitted.status?.nodes !== undefined;
    if (original && submitted.status?.nodes) this.#reusable = original.#results(submitted, isByStockCli);
  }

  /** Gives what is wrong with a write. */
  follow(before: Workflow, after: Workflow, byController: boolean, at: number): string[] {
    const [wasFinished, isNowFinished] = [isFinished(before.status?.phase), isFinished(after.status?.phase)];
    const faults: string[] = [];
    if (this.isBeyondOracle) return faults;
    if (wasFinished && !isNowFinished && !byController) this.#rewritten = after;
    else if (runOf(after) > runOf(before) && !this.#rewritten && !isPlainRetry(before, after))
      this.#repair(before, after);
    else if ((wasFinished && !isNowFinished) || (this.#rewritten && !isResetByClient(after)))
      faults.push(...this.#retry(before, after));
    else if (before.status?.phase === 'Pending' && runOf(after) > 0) this.#review(after);
    this.#wasTerminated = after.spec.shutdown === 'Terminate' || (this.#wasTerminated && Boolean(after.spec.shutdown));
    if (!wasFinished && isNowFinished) faults.push(...this.#end(after, at));
    for (const { id, type, phase } of Object.values(allNodesOf(after.status)))
      if (type === 'Suspend' && phase === 'Running') this.#waited.add(id);
    return faults;
  }

  /**
   * The rule "undisturbed" judges what a repair chooses. Here the history just follows it. What is kept of the run so far
   * is interpreted at the end like any other step, so a result that should have gone then shows as a wrong one.
   */
  #repair(before: Workflow, after: Workflow): void {
    const later = nodesByKey(after);
    const { entries } = this.#history;
    this.isBeyondOracle = !isSameJson(parametersOf(before), parametersOf(after));
    if (!isLiveRepair(before, after)) {
      this.#isPlain = false;
      this.#reusable.clear();
      this.#waited.clear();
      this.#fired.clear();
      for (const [key, entry] of entries)
        if (this.#history.isFollowed(key)) entries.set(key, { ...entry, isSuperseded: true });
    }
    for (const { id, name, type } of changedNodes(before, after)) {
      const key = keyOf(name.slice(after.metadata.name?.length));
      const node = later.get(key);
      this.#waited.delete(id);
      this.#fired.delete(key);
      this.#kept.delete(key);
      this.#reusable.delete(key);
      const template = this.#plan.templates.get(node?.templateName ?? '') ?? {};
      const output = template.http ? node?.outputs?.result : node?.outputs?.parameters?.[0]?.value;
      if (node && isFinished(node.phase)) entries.set(key, { ...entryOf(node), output, isLeaf: !holdsSteps(template) });
      else if (node && type !== 'StepGroup') entries.set(key, {});
      else entries.delete(key);
      if (node && isFinished(node.phase)) this.#isPlain = false;
    }
    const reopened = changedNodes(before, after).filter(({ id }) => allNodesOf(after.status)[id]?.phase === 'Pending');
    // A daemon that starts again is waited for before the steps after it are looked at.
    const calls = reopened.map(({ name, podIP, daemoned, boundaryID = '' }) =>
      (podIP ?? daemoned) ? (allNodesOf(after.status)[boundaryID]?.name ?? name) : name,
    );
    for (const [key, { name, phase }] of later)
      if (isFinished(phase) && calls.some((call) => isWithin(name, call))) this.#kept.add(key);
    for (const key of later.keys()) if (key.startsWith('.hooks.') && !entries.get(key)?.phase) this.#fired.add(key);
  }

  /** A loop that a stop had ended before its first member has done nothing, so a repair's review may begin it afresh. */
  #review(after: Workflow): void {
    for (const [key, { type, phase }] of nodesByKey(after)) {
      const wasCutOffEmpty = hasFailed(this.#history.get(key)?.phase) && this.#history.within(key).length === 1;
      if (type === 'TaskGroup' && !isFinished(phase) && wasCutOffEmpty) this.#history.set(key, {});
    }
  }

  #retry(before: Workflow, after: Workflow): string[] {
    this.#isPlain = false;
    this.#fired.clear();
    this.#kept.clear();
    const rewritten = this.#rewritten && nodesByKey(this.#rewritten);
    const options: RequestOptions<'retry'> = readRequest(before, 'retry').request.options;
    this.#program = this.#rewritten
      ? new Program(this.#program.spec, parametersOf(this.#rewritten))
      : this.#program.with(options.parameters);
    this.#rewritten = undefined;
    this.#reusable.clear();
    this.#waited.clear();
    const fateIn =
      (remaining: ReadonlyMap<string, NodeStatus>) =>
      (name: string): Fate => {
        const node = remaining.get(keyOf(name));
        if (!node) return this.#history.get(name) && 'removed';
        return isFinished(node.phase) ? undefined : 'reopened';
      };
    const faults = applyRetry(this.#program, this.#history, {
      selected: rewritten ? undefined : options.nodeFieldSelector?.replace('displayName=', ''),
      byController: fateIn(nodesByKey(after)),
      byClient: rewritten && fateIn(rewritten),
    });
    if (faults.length > 0 || rewritten) return faults;
    checkPreview(this.#simulation, before, options, this.#program, this.#history);
    return [];
  }

  #end(workflow: Workflow, at: number): string[] {
    const { metadata, spec, status } = workflow;
    const nodes = nodesByKey(workflow);
    const { ledger } = this.#simulation;
    const ofThisRun = ledger.of(metadata.uid).filter((each) => ledger.runs.counts(each));
    const executions = new Map(ofThisRun.map((each) => [keyOf(each.nodeName.slice(metadata.name?.length)), each]));
    for (const [key, node] of nodes) {
      const wasStoppedWaiting = node.message === stoppedWaiting && !this.#history.get(key)?.phase;
      // A repair of what made a template give up leaves the failures that this has caused.
      const wasGivenUp = this.#kept.has(key) && node.message?.startsWith('stopped by the failureStrategy');
      if (!wasStoppedWaiting && !wasGivenUp && !this.#fired.values().some((hook) => isWithin(key, hook))) continue;
      this.#history.set(key, entryOf(node));
      executions.delete(key);
    }
    for (const [outer, { message }] of nodes) {
      // A call that is stopped before it starts again has not reviewed its steps.
      const inner = message === stoppedWaiting ? nodes.entries().filter(([key]) => isWithin(key, outer)) : [];
      for (const [key, node] of inner) {
        if (this.#history.get(key)?.phase || /^\.(onExit|hooks\.)/.test(key.slice(outer.length))) continue;
        const template = this.#plan.templates.get(node.templateName ?? '');
        const isLeaf = template !== undefined && node.type !== 'TaskGroup' && !holdsSteps(template);
        this.#history.set(key, { ...entryOf(node), isLeaf });
        if (this.#kept.has(key)) executions.delete(key);
      }
    }
    const faults: string[] = [];
    const circumstances: Circumstances = {
      interruption: this.#wasTerminated ? 'Terminate' : isCutOff(workflow, at) ? 'Stop' : undefined,
      seen: (name) => {
        const node = nodes.get(keyOf(name));
        return node && entryOf(node);
      },
      original: (name) => this.#reusable.get(keyOf(name)),
      execute: (call, mayBeCut) => {
        const key = keyOf(call.name);
        const node = nodes.get(key);
        const fault = this.#faultOfLeaf(call, node, executions.get(key), mayBeCut);
        if (fault) faults.push(`${call.name || 'the entry point'} ${fault}`);
        executions.delete(key);
        return node ? { ...entryOf(node), isReused: false } : { phase: 'Failed' };
      },
    };
    const phase = interpret(this.#program, this.#history, circumstances);
    for (const key of hasFailed(phase) || nodes.values().some((node) => hasFailed(node.phase)) ? this.#kept : []) {
      // The template has failed before it came back to this step.
      const node = nodes.get(key);
      if (!node || node.type === 'StepGroup' || this.#history.get(key)) continue;
      this.#history.set(key, { ...entryOf(node), isLeaf: executions.has(key) });
      executions.delete(key);
    }
    for (const [name, execution] of executions)
      if (nodes.has(name) || !mayBeMissed(this.#simulation, execution, workflow))
        faults.push(`${name} must not run, but did`);
    const isStopped = spec.shutdown && hasFailed(phase) && status?.phase === 'Failed';
    if (status?.phase !== phase && !isStopped) faults.push(`the workflow must end ${phase}, but is ${status?.phase}`);
    if (this.#isPlain && runOf(workflow) > 0) this.#checkRepaired(workflow, nodes);
    return [...faults, ...this.#differences(nodes)];
  }

  /** Once no failure is left, each step has the phase and the output that it has in a run in which none ever failed. */
  #checkRepaired({ metadata, spec, status }: Workflow, nodes: ReadonlyMap<string, NodeStatus>): void {
    if (status?.phase !== 'Succeeded' || spec.shutdown || nodes.values().some(({ phase }) => hasFailed(phase))) return;
    const flawless = new History();
    interpret(this.#program, flawless, { seen: () => undefined, execute: succeed });
    for (const [key, { phase, output }] of flawless.entries) {
      const node = nodes.get(key);
      const seen = node && entryOf(node);
      if (key.startsWith('.hooks.') || (seen?.phase === phase && (output === undefined || seen?.output === output)))
        continue;
      const told = (entry?: Entry): string => `${entry?.phase ?? 'absent'} with the output ${entry?.output}`;
      return this.#simulation.violate(
        'repaired',
        `${metadata.name}${key} is ${told(seen)}, but ${told({ phase, output })} if nothing fails`,
      );
    }
  }

  /** The rule "one result" holds a node to what its execution did. Here the execution must exist, with its input. */
  #faultOfLeaf(
    { template, inputs }: Call,
    node: NodeStatus | undefined,
    execution: Execution | undefined,
    mayBeCut: boolean,
  ): string | undefined {
    if (execution && execution.input !== inputs.in)
      return `must get the input ${inputs.in}, but got ${execution.input}`;
    if (!node) return 'must run, but has no node';
    if (
      hasFailed(node.phase) &&
      (mayBeCut || template.timeout || execution?.wasRobbed || node.message?.startsWith(stoppedByRequest))
    )
      return undefined;
    if (hasFailed(node.phase) && execution?.result?.phase !== 'Failed')
      return `has failed without cause: ${node.message}`;
    if (template.suspend) {
      const hasWaited = node.type === 'Suspend' && (template.suspend.duration || this.#waited.has(node.id));
      return hasWaited ? undefined : 'must wait, but did not';
    }
    if (template.memoize && node.memoizationStatus?.hit && !isReused(node)) {
      const digit = digitOf(template.name ?? '', inputs.in ?? '');
      return entryOf(node).output === String(digit) ? undefined : 'has the cached result of another input';
    }
    return execution ? undefined : `must run, but did not, and is ${node.phase}`;
  }

  #differences(nodes: ReadonlyMap<string, NodeStatus>): string[] {
    const { entries } = this.#history;
    const superseded = [...entries].filter(([, each]) => each.isSuperseded).map(([key]) => key);
    const faults: string[] = [];
    for (const key of new Set([...entries.keys(), ...nodes.keys()])) {
      const [entry, node] = [entries.get(key), nodes.get(key)];
      const seen = node && entryOf(node);
      if (superseded.some((outer) => isWithin(key, outer)) || node?.type === 'StepGroup') continue;
      if (entry && !entry.phase && (!seen || hasFailed(seen.phase))) {
        // A retry had reopened it, and the run ended before it got there.
        if (seen) entries.set(key, { phase: seen.phase });
        else entries.delete(key);
      } else if (entry?.phase !== seen?.phase) {
        faults.push(
          `${key || 'the entry point'} must be ${entry?.phase ?? 'absent'}, but is ${seen?.phase ?? 'absent'}`,
        );
      } else if (entry?.phase === 'Succeeded' && entry.output !== undefined && entry.output !== seen?.output) {
        faults.push(`${key} must give ${entry.output}, but gives ${seen?.output}`);
      }
    }
    return faults;
  }

  /** The steps that had succeeded, in the last attempt of whatever holds them. */
  #results(copy: Workflow, isByStockCli: boolean): Map<string, Entry> {
    const results = new Map<string, Entry>();
    const { entries } = this.#history;
    const followed = [...entries.keys()].filter((key) => this.#history.isFollowed(key));
    const offered = nodesByKey(copy);
    for (const [key, entry] of entries) {
      const isInEarlierAttempt = followed.some((attempt) => isWithin(key, attempt));
      if (!entry.isLeaf || entry.phase !== 'Succeeded' || isInEarlierAttempt || key.startsWith('.onExit')) continue;
      // The stock CLI hands on the results of pods only, and none that were reused before.
      const isLost = isByStockCli && !isReused(offered.get(key));
      if (!isLost) results.set(key.replace(/\(\d+\)$/, '').replaceAll(/\(\d+\)/g, '(0)'), entry);
    }
    return results;
  }
}
