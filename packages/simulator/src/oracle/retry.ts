import { hasFailed, isWithin, keyOf, type History } from './history.ts';
import { holdsSteps, hookName, memberName, type Call, type Program, type Step } from './program.ts';
import { argumentsOf, decide, itemsOf, type Scope } from './text.ts';

export type Fate = 'removed' | 'reopened' | undefined;

export interface Retry {
  /** The name of the step that `restartSuccessful` selects. */
  selected?: string;
  /** What had become of a node once the retry was stored. It is asked of failures, and judged. */
  byController(name: string): Fate;
  /** What the stock CLI did to a node before the controller saw the workflow. */
  byClient?(name: string): Fate;
}

/**
 * Takes out of `history` what a manual retry under the program's parameters runs again, and reopens what holds it.
 * Gives the failures that were wrongly kept or wrongly reset.
 */
export function applyRetry(program: Program, history: History, retry: Retry): string[] {
  return new Rewinder(program, history, retry).workflow();
}

/** In rising order. What goes on is entered again. After what has changed, all that depends on it runs again too. */
const kept = 0;
const goesOn = 1;
const changed = 2;
type Effect = number;

/** Whether the workflow got past a failure here. Between the clear cases the documentation leaves it open. */
type Tolerance = 'tolerated' | 'blocking' | 'open';

class Rewinder {
  readonly #program: Program;
  readonly #history: History;
  readonly #retry: Retry;
  readonly #wronglyKept: string[] = [];
  #wronglyReset: string[] = [];
  #hasBlockingFailure = false;

  constructor(program: Program, history: History, retry: Retry) {
    this.#program = program;
    this.#history = history;
    this.#retry = retry;
  }

  workflow(): string[] {
    const { entrypoint, hooks = {} } = this.#program.spec;
    const rootHasFailed = hasFailed(this.#history.get('')?.phase);
    this.#history.forget(hookName('', 'exit'));
    this.#failedHooks('', Object.keys(hooks), 'blocking');
    this.#hasBlockingFailure = false;
    this.#call(this.#program.call('', entrypoint), 'blocking');
    for (const [key, entry] of this.#history.entries)
      if (this.#history.isFollowed(key)) this.#history.set(key, { ...entry, isSuperseded: true });
    // If tolerated failures alone have failed the workflow, a retry can only run those. The stock CLI has its own rule.
    const mayResetAny = (rootHasFailed && !this.#hasBlockingFailure) || this.#retry.byClient !== undefined;
    return [
      ...this.#wronglyKept.map((name) => `${name} has failed, and does not run again`),
      ...(mayResetAny ? [] : this.#wronglyReset.map((name) => `${name} runs again, though its failure was tolerated`)),
    ];
  }

  #call(call: Call, tolerance: Tolerance): Effect {
    const { name, template } = call;
    const entry = this.#history.get(name);
    if (!entry) return kept;
    const isFailed = hasFailed(entry.phase);
    const runsAgain = isFailed && this.#runsAgain(name, tolerance, !holdsSteps(template));
    if (!holdsSteps(template)) return runsAgain ? this.#forget(name) : kept;
    if (isFailed && !runsAgain) return kept;
    // A call that never started has nothing to keep.
    if (runsAgain && this.#history.within(name).length === 1 && this.#retry.byController(name) === 'removed')
      return this.#forget(name);

    // The stock CLI also reopens templates that merely ran before a failure.
    let effect = this.#retry.byClient?.(name) ? goesOn : isFailed ? changed : kept;
    let last = name;
    for (let number = 0; template.retryStrategy && this.#history.get(`${name}(${number})`); number++)
      last = `${name}(${number})`;
    const isEntered = last === name ? effect > kept : isFailed || this.#retry.byClient?.(last) !== undefined;
    const [complaints, hadBlockingFailure] = [[...this.#wronglyReset], this.#hasBlockingFailure];
    this.#hasBlockingFailure = false;
    const inner = this.#steps({ ...call, name: last }, tolerance, isEntered);
    // If tolerated failures alone have failed the template, a retry can only run those.
    if (isFailed && tolerance !== 'tolerated' && !this.#hasBlockingFailure) this.#wronglyReset = complaints;
    this.#hasBlockingFailure ||= hadBlockingFailure;
    if (inner > kept) this.#history.set(last, {});
    effect = Math.max(effect, inner);
    if (effect > kept) this.#history.set(name, {});
    return effect;
  }

  #steps(call: Call, outer: Tolerance, isEntered: boolean): Effect {
    const steps = this.#program.stepsOf(call);
    const tolerances = steps.map((step) => this.#toleranceOf(call, steps, step, outer));
    const changes = new Set<Step>();
    let effect = isEntered ? goesOn : kept;
    for (const [index, step] of steps.entries()) {
      const scope = (item?: string): Scope => this.#program.scope(call, steps, this.#history, item);
      const tolerance = tolerances[index] ?? outer;
      const { phase, isLeaf = false } = this.#history.get(step.name) ?? {};
      this.#hasBlockingFailure ||= tolerance === 'blocking' && isLeaf && hasFailed(phase);
      const follows = step.after.some((each) => changes.has(each));
      const own = follows ? this.#forget(step.name) : this.#step(step, scope, tolerance);
      if (own === changed) changes.add(step);
      effect = Math.max(effect, own);
    }
    return effect === kept ? kept : Math.max(effect, this.#restartDaemons(call, steps));
  }

  #step(step: Step, scope: (item?: string) => Scope, tolerance: Tolerance): Effect {
    const { name, spec, group } = step;
    const entry = this.#history.get(name);
    // A selector sees a step by the name of its node, and a loop of steps has none for the whole.
    if (entry && (spec.name === this.#retry.selected || this.#isRemoved(name))) return this.#forget(name);
    const items = itemsOf(spec, scope());
    if (!items) return this.#member(step, name, scope(), tolerance);

    const prefix = keyOf(name);
    const earlier = this.#history
      .within(name)
      .flatMap(([key]) => (/^\(:\d+\)$/.test(key.slice(prefix.length)) ? key : []));
    if (earlier.length === 0) {
      const isOutdated = entry?.phase === 'Skipped' ? items.length > 0 : hasFailed(entry?.phase);
      return isOutdated ? this.#forget(name) : kept;
    }
    if (items.length === 0) return this.#forget(name);
    const names = items.map((item, index) => keyOf(memberName(step, item, index)));
    const effect = Math.max(
      ...earlier.map((each) => (names.includes(each) ? kept : this.#forget(each))),
      ...names.map((each, index) =>
        earlier.includes(each) ? this.#member(step, each, scope(items[index]), tolerance) : changed,
      ),
    );
    if (group) return effect;
    const whole = this.#withHooks(name, Object.keys(spec.hooks ?? {}), effect, tolerance);
    // The stock CLI also reopens a loop that merely ran before a failure.
    if (effect > kept || this.#retry.byClient?.(name)) this.#history.set(name, {});
    return whole;
  }

  #member({ spec }: Step, name: string, scope: Scope, tolerance: Tolerance): Effect {
    const entry = this.#history.get(name);
    if (!entry) return kept;
    const runs = decide(spec, scope) === 'runs';
    if (entry.isLeftOut || this.#isRemoved(name)) return this.#forget(name);
    if (entry.phase === 'Omitted') return kept;
    if (entry.phase === 'Skipped') return runs ? this.#forget(name) : kept;

    const complaints = [...this.#wronglyReset];
    const effect = this.#call(this.#program.call(name, spec.template, argumentsOf(spec, scope)), tolerance);
    if (effect === kept || runs) return this.#withHooks(name, Object.keys(spec.hooks ?? {}), effect, tolerance);
    this.#wronglyReset = complaints;
    return this.#forget(name);
  }

  /** Hooks run again with their step. One that has failed runs again alone. */
  #withHooks(owner: string, keys: readonly string[], effect: Effect, tolerance: Tolerance): Effect {
    if (effect < changed)
      return Math.max(effect, this.#failedHooks(owner, keys, tolerance === 'blocking' ? tolerance : 'open'));
    for (const key of keys) this.#history.forget(hookName(owner, key));
    return effect;
  }

  #failedHooks(owner: string, keys: readonly string[], tolerance: Tolerance): Effect {
    const again = keys
      .map((key) => hookName(owner, key))
      .filter(
        (name) =>
          this.#isRemoved(name) ||
          (hasFailed(this.#history.get(name)?.phase) && this.#runsAgain(name, tolerance, false)),
      );
    for (const name of again) {
      this.#history.forget(name);
      this.#history.set(name, {});
    }
    return again.length > 0 ? goesOn : kept;
  }

  /** The steps after a daemon are kept, unless its `when` no longer holds. */
  #restartDaemons(call: Call, steps: readonly Step[]): Effect {
    const changes = new Set<Step>();
    for (const step of steps) {
      const { name, spec, template, group, after } = step;
      if (after.some((each) => changes.has(each))) {
        this.#forget(name);
        changes.add(step);
      }
      for (const [key, { wasReady }] of template.daemon ? this.#history.within(name) : []) {
        const [isMember, item] = /^(?:\(:(\d+)\))?$/.exec(key.slice(keyOf(name).length)) ?? [];
        if (!wasReady || isMember === undefined) continue;
        this.#forget(key);
        if (decide(spec, this.#program.scope(call, steps, this.#history, item)) === 'runs') this.#history.set(key, {});
        else changes.add(step);
        if (item && !group) this.#history.set(name, {});
      }
      if (changes.has(step)) this.#withHooks(name, Object.keys(spec.hooks ?? {}), changed, 'open');
    }
    return changes.size > 0 ? changed : kept;
  }

  #runsAgain(name: string, tolerance: Tolerance, isLeaf: boolean): boolean {
    const fate = this.#retry.byController(name);
    // A daemon whose failure was tolerated is started again in place, like one that has not failed.
    const wasReset =
      this.#history.get(name)?.wasReady && tolerance !== 'blocking' ? fate === 'removed' : fate !== undefined;
    if (tolerance === 'blocking' && !wasReset) this.#wronglyKept.push(name);
    if (tolerance === 'tolerated' && wasReset && isLeaf) this.#wronglyReset.push(name);
    this.#hasBlockingFailure ||= tolerance === 'blocking' && isLeaf;
    return wasReset;
  }

  /** A failure stays if a later step succeeded, here or in a template around this one, and none was left out for it. */
  #toleranceOf(call: Call, steps: readonly Step[], step: Step, outer: Tolerance): Tolerance {
    const later = new Set([step]);
    const notRun = new Set([step]);
    const phaseOf = ({ name }: Step): string | undefined => this.#history.get(name)?.phase;
    for (const each of steps) {
      if (each.after.some((earlier) => later.has(earlier))) later.add(each);
      if (phaseOf(each) === 'Omitted' && each.after.some((earlier) => notRun.has(earlier))) notRun.add(each);
    }
    later.delete(step);
    notRun.delete(step);
    const phases = [...later].map(phaseOf);
    if (outer === 'tolerated' || (phases.includes('Succeeded') && !phases.includes('Omitted'))) return 'tolerated';
    const wentOn = [...later].some(({ name }) =>
      this.#history.within(name).some(([, { phase }]) => phase !== 'Omitted'),
    );
    const costATarget =
      !step.spec.continueOn &&
      hasFailed(this.#history.get(call.name)?.phase) &&
      [...notRun].some(
        (each) => !each.group && !this.#isRemoved(each.name) && !steps.some(({ after }) => after.includes(each)),
      );
    return outer === 'blocking' && (!wentOn || costATarget) ? 'blocking' : 'open';
  }

  #isRemoved(name: string): boolean {
    return this.#retry.byClient?.(name) === 'removed';
  }

  #forget(name: string): Effect {
    for (const [key] of this.#history.within(name)) {
      // The entry point's name is a prefix of those of the workflow's hooks, which do not go with it.
      if (name !== '' || !isWithin(key, '.hooks')) this.#history.entries.delete(key);
    }
    return changed;
  }
}
