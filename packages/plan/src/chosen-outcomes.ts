import { isFailure, limits, type ObjectMeta, type Outputs, formatStepPath, type StepPath } from '@tiphys/core';
import type { Context, Kind, Work, Outcome, Process } from '@tiphys/engine/offline';
import { substituteDeep, type Environment } from '@tiphys/expr';
import { exitCode, PlanError, traits, type Choices } from './choices.ts';
import type { FakeCluster } from './fake-cluster.ts';
import { masked } from './masks.ts';
import { stepPathOf } from './names.ts';
import { outputNames, pretendedOutputs, withChosen } from './outputs.ts';
import type { Outcomes } from './partial-run.ts';
import { exitsOf } from './pods.ts';
import { untilUndecided, type StandIns } from './stand-ins.ts';

export const planLimits = { nodes: 20_000, attempts: 1000 } as const;

export interface ChosenOutcomesOptions {
  /** As in the file, before a name and a namespace were made up. */
  metadata: ObjectMeta;
  choices: Choices;
  standIns: StandIns;
  cluster: FakeCluster;
}

/** Gives each step the outcome that the user chose, and holds back what hangs on a value that nobody gave. */
export class ChosenOutcomes implements Outcomes {
  /** What each undecided node needs, by its name. Most were never made. */
  readonly undecided = new Map<string, readonly string[]>();
  /** The steps and DAG templates that have begun and not ended, outermost first. */
  readonly open = new Set<Work>();
  readonly artifactPlugins = new Set<string>();
  run: Context | undefined;
  /** The step that began last. */
  latest: Work | undefined;
  readonly #options: ChosenOutcomesOptions;

  constructor(options: ChosenOutcomesOptions) {
    this.#options = options;
  }

  pathOf(nodeName: string): StepPath {
    return stepPathOf(this.run, nodeName);
  }

  /** As `--fail` and `--output` take it. */
  stepOf(nodeName: string): string {
    const path = this.pathOf(nodeName);
    return formatStepPath(path.length > 1 && path[0]?.marks.length === 0 ? path.slice(1) : path);
  }

  unknown(label: string): string {
    return this.#options.standIns.for(label);
  }

  environment(run: Context, env: Environment, purpose: string): Environment {
    const { metadata, standIns } = this.#options;
    this.run = run;
    if (run.nodes.byId.size > planLimits.nodes) throw this.tooLong(`has more than ${planLimits.nodes} nodes`);
    const nodeName = purpose.replace(/\/\w+$/, '');
    return { ...env, variables: masked(env.variables, metadata, standIns), unknowns: standIns.at(nodeName) };
  }

  supervise(process: Process): Process {
    return untilUndecided(process, ({ place, needs }) => this.undecided.set(place, needs));
  }

  *perform(work: Work, kind: Kind): Process<Outcome> {
    const { node, template, site, earlier, env } = work;
    this.latest = work;
    if (earlier.length >= planLimits.attempts) throw this.tooLong(`makes more than ${planLimits.attempts} attempts`);
    if ((site.boundary?.depth ?? 0) + 1 >= limits.callDepth) throw this.tooLong(`is ${limits.callDepth} calls deep`);

    const chosen = this.#options.choices.take(this.pathOf(node.name), outputNames(template));
    const code = Number(chosen.get(exitCode) ?? 0);
    if (chosen.has(traits.runs)) return yield* this.#reallyRun(work, kind);
    if (kind.occupies === 'pod') return yield* this.#performLeaf(work, kind, chosen, code);
    const takesMs = Number(chosen.get(traits.takesMs) ?? 0);
    if (takesMs > 0 && kind.holdsSteps)
      throw new PlanError(`step "${this.stepOf(node.name)}" takes as long as the steps in it. Give those their times.`);
    if (takesMs > 0) yield* work.guard.sleepUntil(work.run.now + takesMs);
    if (code !== 0) return asChosen({ phase: 'Failed' }, chosen);
    // Somebody resumes it, and supplies its outputs.
    if (template.suspend && !template.suspend.duration) {
      return { phase: 'Succeeded', outputs: this.#outputsOf(work, chosen) };
    }
    env.unknowns?.insist(substituteDeep([template.dag?.target, template.suspend?.duration], env));
    if (template.suspend && chosen.size > 0) return { phase: 'Succeeded', outputs: this.#outputsOf(work, chosen) };
    this.open.add(work);
    const outcome = yield* kind.perform(work);
    this.open.delete(work);
    return { ...outcome, outputs: withChosen(outcome.outputs, chosen) };
  }

  /** Says why a plan that does not end is given up, and how to make it end. */
  tooLong(what: string): PlanError {
    const { latest } = this;
    const callers: Work[] = [];
    for (let outer = latest?.site.boundary; outer; outer = outer.work.site.boundary) {
      callers.push(outer.work);
    }
    const recursive = callers.find(({ template }, index) =>
      callers.slice(0, index).some((c) => c.template === template),
    );
    if (recursive) {
      const remedy = 'Give the outputs that end the recursion with --output, or smaller parameters with -p.';
      return new PlanError(`template "${recursive.template.name}" keeps calling itself: the plan ${what}. ${remedy}`);
    }
    if (!latest?.earlier.length) return new PlanError(`the plan ${what}. Give smaller parameters with -p.`);
    const step = this.pathOf(latest.site.name).at(-1)?.name;
    const remedy = `To fail its first attempt alone, write --fail '${step}(0)'.`;
    return new PlanError(`step "${step}" keeps being retried: the plan ${what}. ${remedy}`);
  }

  *#reallyRun(work: Work, kind: Kind): Process<Outcome> {
    const { node, template, inputs, env } = work;
    if (kind.occupies !== 'pod' || template.resource || template.plugin || template.data)
      throw new PlanError(
        `step "${this.stepOf(node.name)}" cannot run here. Only a container, a script, a container set or an HTTP step can.`,
      );
    env.unknowns?.insist(inputs?.parameters);
    this.#options.cluster.reallyRun.add(node.id);
    return yield* kind.perform(work);
  }

  *#performLeaf(work: Work, kind: Kind, chosen: ReadonlyMap<string, string>, code: number): Process<Outcome> {
    const { run, node, template, env } = work;
    const locations = [
      ...(work.inputs?.artifacts ?? []),
      ...(template.outputs?.artifacts ?? []),
      template.archiveLocation,
    ];
    for (const name of locations.flatMap((location) => location?.plugin?.name ?? [])) this.artifactPlugins.add(name);
    const members = template.containerSet?.containers;
    const codeOf = (container: string): number =>
      Number((members && this.#options.choices.take(this.pathOf(`${node.name}.${container}`)).get(exitCode)) ?? code);
    this.#options.cluster.fates.set(node.id, {
      exits: exitsOf(members, codeOf),
      reason: chosen.get(traits.ending) || undefined,
      takesMs: Number(chosen.get(traits.takesMs) ?? 0),
    });

    const performed = yield* kind.perform(work);
    const isCutOff = work.guard.interruption !== undefined;
    const outcome = performed.phase === 'Failed' && !isCutOff ? asChosen(performed, chosen) : performed;
    if (performed.phase === 'Error') {
      // A stand-in is seldom a valid patch, which says nothing about the real one.
      env.unknowns?.insist(substituteDeep([template.podSpecPatch, run.spec.podSpecPatch], env, { keep: () => true }));
      return outcome;
    }
    if (outcome.phase === 'Error') return outcome;
    // A pod saves its outputs even when it fails, and a failed HTTP step has a body.
    const hasOutputs = !isFailure(outcome.phase) || node.type === 'Pod' || template.http;
    return hasOutputs ? { ...outcome, outputs: this.#outputsOf(work, chosen, outcome.outputs?.exitCode) } : outcome;
  }

  #outputsOf(work: Work, chosen: ReadonlyMap<string, string>, code?: string): Outputs | undefined {
    const { node, template, site, env } = work;
    const step = this.stepOf(node.name);
    const valueOf = (name: string): string => chosen.get(name) ?? this.unknown(`${step}.${name}`);
    // The results of a loop are gathered as JSON.
    const mustBeJson = site.name.endsWith(')') && !chosen.has('result');
    const hasResult = outputNames(template).includes('result') && (site.captureResult || chosen.has('result'));
    const result = hasResult ? valueOf('result') : undefined;
    const others = { result: result && mustBeJson ? JSON.stringify(result) : result, exitCode: code };
    return withChosen(pretendedOutputs(substituteDeep(template.outputs, env), valueOf, others), chosen);
  }
}

function asChosen(failure: Outcome, chosen: ReadonlyMap<string, string>): Outcome {
  const message = chosen.get(traits.message);
  return chosen.get(traits.ending) === 'Error'
    ? { phase: 'Error', message: message || 'pod deleted' }
    : { ...failure, message: message || failure.message };
}
