import type { LifecycleHook, WorkflowStep } from '@tiphys/core';
import { hasFailed, keyOf, type Entry, type History, type Phase } from './history.ts';
import { holdsSteps, hookName, memberName, type Call, type Program, type Step } from './program.ts';
import { argumentsOf, awaitedPhase, decide, evaluate, fill, itemsOf, unreadable, type Scope } from './text.ts';

/** All that a run takes from outside the workflow's text. */
export interface Circumstances {
  /** How one attempt at a step that calls no other template ends. `mayBeCut` if a stop or a deadline can end it. */
  execute(call: Call, mayBeCut: boolean): Entry;
  /** What really came of a node. It is asked only where the language leaves the choice to timing. */
  seen(name: string): Entry | undefined;
  /** What came at some time during the run. A deadline counts as a Stop. */
  interruption?: 'Stop' | 'Terminate';
  /** In a memoized resubmit, the step's result in the original, if it had succeeded there. */
  original?(name: string): Entry | undefined;
}

/**
 * Runs a workflow to its end, one step after another, and gives its phase. Steps that have ended in `history` are
 * kept, and all others are added to it. Nothing under `oracle/` may use the engine or its expression languages.
 */
export function interpret(program: Program, history: History, circumstances: Circumstances): Phase {
  return new Interpreter(program, history, circumstances).workflow();
}

/** A steps or DAG call while it runs. */
interface Frame {
  call: Call;
  steps: Step[];
  mayBeCut: boolean;
}

class Interpreter {
  readonly #program: Program;
  readonly #history: History;
  readonly #circumstances: Circumstances;
  /** What ended in this run, as opposed to an earlier one. */
  readonly #fresh = new Set<Entry>();

  constructor(program: Program, history: History, circumstances: Circumstances) {
    this.#program = program;
    this.#history = history;
    this.#circumstances = circumstances;
  }

  workflow(): Phase {
    const { entrypoint, hooks, onExit } = this.#program.spec;
    const { interruption } = this.#circumstances;
    const root = this.#call(this.#program.call('', entrypoint), interruption !== undefined);
    const exit = onExit ? { exit: { template: onExit } } : undefined;
    this.#hooks('', root, { ...hooks, ...exit }, interruption !== undefined);
    const { phase = 'Succeeded' } = hasFailed(root.phase) ? root : (this.#history.get(hookName('', 'exit')) ?? root);
    return phase;
  }

  #call(call: Call, mayBeCut: boolean, mayReuse = true): Entry {
    const { name, template } = call;
    const known = this.#history.get(name);
    if (known?.phase) return known;
    const original =
      mayReuse && !template.daemon && !template.suspend ? this.#circumstances.original?.(name) : undefined;
    if (original && (!mayBeCut || this.#circumstances.seen(name)?.isReused))
      return this.#end(name, { phase: 'Succeeded', output: original.output, isLeaf: true, isReused: true });
    if (!template.retryStrategy) return this.#attempt(call, mayBeCut);

    const { limit, retryPolicy } = template.retryStrategy;
    let last: Entry | undefined;
    for (let number = 0; number <= Number(limit); number++) {
      const attempt = `${name}(${number})`;
      const begun = this.#history.get(attempt);
      const isDue = !last || last.phase === 'Failed' || (last.phase === 'Error' && retryPolicy === 'Always');
      if (!begun && (!isDue || (mayBeCut && !this.#circumstances.seen(attempt)))) break;
      last = begun?.phase ? begun : this.#attempt({ ...call, name: attempt }, mayBeCut);
    }
    return this.#end(name, this.#unlessCut(name, mayBeCut, { phase: 'Failed', ...last }));
  }

  #attempt(call: Call, mayBeCut: boolean): Entry {
    if (!holdsSteps(call.template))
      return this.#end(call.name, { ...this.#circumstances.execute(call, mayBeCut), isLeaf: true });
    const frame = { call, steps: this.#program.stepsOf(call), mayBeCut };
    // A template that has succeeded had ended before any stop, so its `continueOn` held.
    const hasEndedUncut = this.#circumstances.seen(call.name)?.phase === 'Succeeded';
    const givesUp = this.#givesUp({ ...frame, mayBeCut: mayBeCut && !hasEndedUncut });
    // Which members it still reaches is up to timing, as under a stop.
    const inner = { ...frame, mayBeCut: mayBeCut || givesUp };
    const ofMembers = call.template.dag ? this.#dag(inner) : this.#steps(inner);
    const failure = givesUp ? 'Failed' : ofMembers;
    const { parameter, default: fallback } = call.template.outputs?.parameters?.[0]?.valueFrom ?? {};
    const output = parameter && (fill(parameter, this.#scope(frame)) ?? fallback);
    return this.#end(
      call.name,
      this.#unlessCut(call.name, mayBeCut, failure ? { phase: failure } : { phase: 'Succeeded', output }),
    );
  }

  /** Groups run in turn, until one has a failure that its step does not allow. */
  #steps(frame: Frame): 'Failed' | undefined {
    for (const [group = '', steps] of Map.groupBy(frame.steps, (step) => step.group)) {
      const ends = steps.flatMap((step) => this.#step(frame, step).map((entry) => ({ step, entry })));
      const failures = ends.filter(({ step, entry }) => entry.isLeftOut || !allows(step.spec, entry.phase));
      const wasSeenToPass = this.#circumstances.seen(group)?.phase === 'Succeeded';
      // A daemon may fail before or after its group has passed.
      if (failures.some(({ entry }) => !(entry.wasReady && wasSeenToPass))) return 'Failed';
      if (frame.mayBeCut && !wasSeenToPass) return 'Failed';
    }
    return undefined;
  }

  /** A DAG fails if a task that nothing depends on has failed, or has not run after a failure. */
  #dag(frame: Frame): Phase | undefined {
    const { call, steps } = frame;
    const failures = new Map<Step, Phase[]>();
    for (const step of steps) {
      const isReached = !frame.mayBeCut || this.#circumstances.seen(step.name) !== undefined;
      if (this.#history.get(step.name) || (isReached && this.#mayRun(frame, step))) this.#step(frame, step);
      else if (isReached) this.#end(step.name, { phase: 'Omitted' });
      const { phase = 'Omitted', isLeftOut = !isReached } = this.#history.get(step.name) ?? {};
      const hasRun = phase !== 'Skipped' && phase !== 'Omitted';
      const own = isLeftOut && frame.mayBeCut ? (['Failed'] as const) : allows(step.spec, phase) ? [] : [phase];
      failures.set(step, [...own, ...(hasRun ? [] : step.after.flatMap((each) => failures.get(each) ?? []))]);
    }
    const targets = steps.filter((step) => !steps.some(({ after }) => after.includes(step)));
    const phases = (this.#failsFast(frame) ? steps : targets).flatMap((step) => failures.get(step) ?? []);
    const seen = this.#circumstances.seen(call.name)?.phase;
    if (steps.some((step) => this.#isLostDaemon(step))) return hasFailed(seen) ? seen : undefined;
    // Of a Failed and an Error, either may be the DAG's.
    return phases.find((phase) => phase === seen) ?? phases[0];
  }

  #mayRun({ mayBeCut }: Frame, { name, spec, after }: Step): boolean {
    const wasSeenOmitted = this.#circumstances.seen(name)?.phase === 'Omitted';
    if (after.some((step) => this.#isLostDaemon(step))) return !wasSeenOmitted;
    if (spec.depends) return evaluate(spec.depends, (term) => this.#hasResult(after, term));
    return after.every((step) => {
      const { phase = 'Omitted' } = this.#history.get(step.name) ?? {};
      // After a stop, `continueOn` lets nothing go on.
      return phase !== 'Omitted' && allows(step.spec, phase) && !(hasFailed(phase) && mayBeCut && wasSeenOmitted);
    });
  }

  #hasResult(after: readonly Step[], term: string): boolean {
    const [task, result] = term.split('.');
    const { name } = after.find(({ spec }) => spec.name === task) ?? unreadable(term);
    const phase = this.#history.get(name)?.phase;
    const members = this.#history.within(name).filter(([key]) => /^\(:\d+\)$/.test(key.slice(keyOf(name).length)));
    if (result === undefined) return phase === 'Succeeded' || phase === 'Skipped';
    if (result === 'AnySucceeded') return members.some(([, member]) => member.phase === 'Succeeded');
    if (result === 'AllFailed') return members.length > 0 && members.every(([, member]) => member.phase === 'Failed');
    return phase === (result === 'Errored' ? 'Error' : result);
  }

  /** Gives the step's own entry, or those of the members of its loop. */
  #step(frame: Frame, step: Step): Entry[] {
    const { name, spec, group } = step;
    const items = itemsOf(spec, this.#scope(frame));
    if (!items) return [this.#member(frame, step, name, spec.hooks)];
    const known = this.#history.get(name);
    if (known?.phase && this.#history.within(name).length === 1) return [known];
    if (!known && items.length === 0)
      return [this.#leftOut(frame, name, true) ?? this.#end(name, { phase: 'Skipped' })];

    // The hooks of a task watch its loop as a whole, those of a step each member. Exit handlers are always a member's.
    const { exit, ...watching } = spec.hooks ?? {};
    const own = group ? spec.hooks : exit && { exit };
    const members = items.map((item, index) => this.#member(frame, step, memberName(step, item, index), own, item));
    if (group) return members;
    const failed = members.map(({ phase }) => phase).filter(hasFailed);
    const seen = this.#circumstances.seen(name)?.phase;
    const isLeftOut = members.some((member) => member.isLeftOut);
    const isUpToTiming = members.some(({ wasReady, phase }) => wasReady && hasFailed(phase));
    const phase = failed.find((each) => each === seen) ?? failed[0] ?? (isLeftOut ? 'Omitted' : 'Succeeded');
    const whole = known?.phase
      ? known
      : this.#end(name, this.#unlessCut(name, frame.mayBeCut, { phase: isUpToTiming ? seen : phase, isLeftOut }));
    this.#hooks(name, whole, watching, frame.mayBeCut, true);
    return members;
  }

  #member(frame: Frame, { spec }: Step, name: string, hooks: WorkflowStep['hooks'], item?: string): Entry {
    const scope = this.#scope(frame, item);
    const decision = decide(spec, scope);
    let entry = this.#history.get(name);
    if (!entry) entry = this.#leftOut(frame, name, decision !== 'runs');
    if (!entry && decision !== 'runs') return this.#end(name, { phase: decision });
    if (!entry?.phase)
      entry = this.#call(this.#program.call(name, spec.template, argumentsOf(spec, scope)), frame.mayBeCut);
    if (entry.phase !== 'Skipped' && entry.phase !== 'Omitted' && (decision !== 'Error' || entry.phase === 'Succeeded'))
      this.#hooks(name, entry, hooks, frame.mayBeCut);
    return entry;
  }

  /** A step that has not begun can be left out by a stop, or by a failure beside it under `failFast`. */
  #leftOut(frame: Frame, name: string, isSkipped: boolean): Entry | undefined {
    const seen = this.#circumstances.seen(name);
    if (!seen && frame.mayBeCut) return { phase: 'Omitted', isLeftOut: true };
    if (seen?.phase !== 'Omitted' || isSkipped || !this.#failsFast(frame)) return undefined;
    return this.#end(name, { phase: 'Omitted', isLeftOut: true });
  }

  /** The failure may come later in the text than what it leaves out, so it is read from what was seen. */
  #failsFast(frame: Frame): boolean {
    return (frame.call.template.failFast === true && this.#failures(frame, true) > 0) || this.#givesUp(frame);
  }

  #givesUp(frame: Frame): boolean {
    const { failureStrategy } = frame.call.template;
    if (!failureStrategy) return false;
    const least =
      failureStrategy.when && (/^failed >= (\d+)$/.exec(failureStrategy.when)?.[1] ?? unreadable(failureStrategy.when));
    return least ? this.#failures(frame, false) >= Number(least) : this.#failures(frame, true) > 0;
  }

  #failures(frame: Frame, onlyBlocking: boolean): number {
    const isHandled = ({ spec }: Step): boolean =>
      frame.steps.some((step) => new RegExp(`${spec.name}\\.(Failed|Errored|Al|An)`).test(step.spec.depends ?? ''));
    const wasSeenToPass = this.#circumstances.seen(frame.call.name)?.phase === 'Succeeded';
    return frame.steps.flatMap((step) => {
      if (onlyBlocking && isHandled(step)) return [];
      const members = itemsOf(step.spec, this.#scope(frame))?.map((item, index) => memberName(step, item, index));
      const ends = (members ?? [step.name]).map((name) => this.#circumstances.seen(name));
      // A daemon may fail before or after it has been counted.
      const phases = ends.filter((end) => !(end?.wasReady && wasSeenToPass)).map((end) => end?.phase);
      return phases.filter((phase) => (frame.mayBeCut || !onlyBlocking ? hasFailed(phase) : !allows(step.spec, phase)));
    }).length;
  }

  /** A hook fires once if its expression ever holds, and an exit handler when its owner has ended. */
  #hooks(
    owner: string,
    end: Entry,
    hooks: Record<string, LifecycleHook> = {},
    mayBeCut: boolean,
    isLoop = false,
  ): void {
    const isTerminated = this.#circumstances.interruption === 'Terminate';
    for (const [key, { template, expression }] of Object.entries(hooks)) {
      const name = hookName(owner, key);
      const isExit = key === 'exit';
      const awaited = expression ? awaitedPhase(expression) : end.phase;
      const mayFire = awaited === end.phase || awaited === 'Running';
      // Under a stop, only the exit handlers of the workflow and of steps that have started in this run are certain.
      const hasStarted =
        owner === '' ||
        this.#history.within(owner).some(([, each]) => each.phase === 'Succeeded' && this.#fresh.has(each));
      const isSafe = isExit ? !isTerminated && (!mayBeCut || hasStarted) : !mayBeCut && !(isTerminated && owner === '');
      const mayHaveBeenMissed = awaited === 'Running' && end.phase === 'Error' && !isLoop && owner !== '';
      const isOwed = this.#fresh.has(end) || (owner === '' && isExit) || this.#history.get(name) !== undefined;
      const mustFire = isSafe && isOwed && !mayHaveBeenMissed;
      if (!mayFire || !(mustFire || this.#circumstances.seen(name))) continue;
      const mayReuse = owner !== '' && end.isReused === true;
      this.#call(this.#program.call(name, template), isExit ? isTerminated : mayBeCut, mayReuse);
    }
  }

  /** Later steps may have seen it as ready or as failed. */
  #isLostDaemon({ name, template }: Step): boolean {
    return (
      template.daemon === true && this.#history.within(name).some(([, each]) => each.wasReady && hasFailed(each.phase))
    );
  }

  /** A stop can fail whatever has not ended, but makes nothing succeed. */
  #unlessCut(name: string, mayBeCut: boolean, entry: Entry): Entry {
    const phase = mayBeCut ? this.#circumstances.seen(name)?.phase : undefined;
    return hasFailed(phase) && phase !== entry.phase ? { ...entry, phase, output: undefined } : entry;
  }

  #scope({ call, steps }: Frame, item?: string): Scope {
    return this.#program.scope(call, steps, this.#history, item);
  }

  #end(name: string, entry: Entry): Entry {
    this.#fresh.add(entry);
    return this.#history.set(name, entry);
  }
}

/** Whether a template goes on after this end of a step. */
function allows({ continueOn }: WorkflowStep, phase: Phase | undefined): boolean {
  return !hasFailed(phase) || (phase === 'Failed' ? continueOn?.failed : continueOn?.error) === true;
}
