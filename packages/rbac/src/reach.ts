import {
  annotations,
  isRecord,
  type Arguments,
  type Template,
  type WorkflowSpec,
  type WorkflowStep,
} from '@tiphys/core';
import { failureOf, expandItems, isLoop, itemVariables, readsResultOf } from '@tiphys/engine/offline';
import { substitute, variablesOf, type Environment } from '@tiphys/expr';
import { Undecided, type StandIns, type Surroundings } from '@tiphys/plan';
import { applyTemplateDefaults, type Target } from '@tiphys/spec';
import { secretText } from './secret-names.ts';

type Known = Readonly<Record<string, string>>;

/** One way in which a template can be called, on any branch. */
export interface Use {
  step: string;
  /** Missing if its name is not known. */
  template: Template | undefined;
  target: Target;
  isResultRead: boolean;
  /** The annotation `warm` of its own template, or of the nearest around it. */
  warm: string | undefined;
  /** Substitutes what is fixed in the workflow's text, and puts a stand-in for every other tag. */
  fill: <T>(value: T) => T;
}

interface Call {
  step: string;
  target: Target;
  /** The templates that a plain name refers to. */
  scope: readonly Template[];
  given: Arguments['parameters'];
  /** What it sees besides its inputs. */
  outer: Known;
  isResultRead?: boolean;
  warm?: string;
}

/** Past this many sets of inputs, as in a recursion that counts, a template's inputs are taken as unknown. */
const mostVariants = 200;
const leftoverTag = /\{\{((?:[^{}]|\{\{[^{}]*\}\}){1,500})\}\}/g;

/** Walks the text of a workflow. Unlike a plan it takes every branch, since rights must do for any outcome. */
export class Reach {
  readonly #spec: WorkflowSpec;
  readonly #globals: Known;
  readonly #surroundings: Surroundings;
  readonly #standIns: StandIns;
  readonly #variants = new Map<Template, Set<string>>();

  constructor(spec: WorkflowSpec, globals: Known, surroundings: Surroundings, standIns: StandIns) {
    this.#spec = spec;
    this.#globals = globals;
    this.#surroundings = surroundings;
    this.#standIns = standIns;
  }

  *uses(): Iterable<Use> {
    const { entrypoint, templates: scope = [] } = this.#spec;
    // Any template of a library may be called.
    const roots = entrypoint ? [entrypoint] : scope.map(({ name = '' }) => name);
    const [given, outer] = [this.#workflowArguments(), this.#globals];
    const calls: Call[] = roots.map((step) => ({ step, target: { template: step }, scope, given, outer }));
    calls.push(...this.#hookCalls('', this.#spec, scope, outer));

    for (const call of calls) {
      const { step, target, isResultRead = false } = call;
      const { written, scope: own } = this.#find(call);
      const known = written ? this.#bind(written, call) : call.outer;
      const template = written && applyTemplateDefaults(written, this.#spec.templateDefaults);
      const warm = this.#fill(template?.metadata?.annotations?.[annotations.warm], known) ?? call.warm;
      yield { step, target, template, isResultRead, warm, fill: (value) => this.#fill(value, known) };
      if (!written || !(written.steps ?? written.dag) || !this.#isNew(written, { ...known, warm: warm ?? '' }))
        continue;
      for (const member of written.steps?.flat() ?? written.dag?.tasks ?? []) {
        for (const seen of this.#membersOf(member, known))
          calls.push(...this.#callsOf(member, written, own, seen).map((each) => ({ ...each, warm })));
      }
    }
  }

  #find({ target: { inline, template, templateRef }, scope }: Call): { written?: Template; scope: Call['scope'] } {
    if (!templateRef) return { written: inline ?? scope.find(({ name }) => name === template), scope };
    const { name = '', clusterScope = false } = templateRef;
    const { templates = [] } = this.#surroundings.getTemplate({ name, clusterScope })?.spec ?? {};
    return { written: templates.find((each) => each.name === templateRef.template), scope: templates };
  }

  #bind(template: Template, { given, outer }: Call): Known {
    if ((this.#variants.get(template)?.size ?? 0) >= mostVariants) return this.#globals;
    const known = { ...outer };
    for (const declared of template.inputs?.parameters ?? []) {
      const name = `inputs.parameters.${declared.name}`;
      const passed = given?.find((each) => each.name === declared.name);
      const isFree = passed?.valueFrom ?? declared.valueFrom ?? (this.#spec.entrypoint ? undefined : true);
      const fallback = isFree ? undefined : this.#fill(declared.value ?? declared.default, known);
      known[name] =
        passed?.value ?? secretText(passed?.valueFrom ? passed : declared) ?? fallback ?? this.#standIns.for(name);
    }
    return known;
  }

  #isNew(template: Template, known: Known): boolean {
    const seen = this.#variants.get(template) ?? new Set<string>();
    this.#variants.set(template, seen);
    return seen.size < seen.add(this.#standIns.spell(JSON.stringify(known))).size;
  }

  /** What each member of a step's loop sees. An item that is not fixed stays unknown. */
  #membersOf(step: WorkflowStep, known: Known): Known[] {
    if (!isLoop(step)) return [known];
    const { name, withItems, withParam, withSequence } = step;
    try {
      const loop = this.#fill({ name, withItems, withParam, withSequence }, known);
      const items = expandItems(loop, this.#environment(known));
      if (items.length > mostVariants) return [known];
      return Array.from({ length: items.length }, (_, position) => {
        const item = itemVariables(items.at(position) ?? null);
        const own = Array.from(item.namesUnder(''), (key): [string, string] => [key, item.get(key) as string]);
        return { ...known, ...Object.fromEntries(own) };
      });
    } catch (error) {
      if (!(error instanceof Undecided)) failureOf(error);
      return [known];
    }
  }

  #callsOf(member: WorkflowStep, caller: Template, scope: Call['scope'], known: Known): Call[] {
    const { name: step, template, templateRef, inline } = member;
    const call = {
      step,
      target: { ...this.#fill({ template, templateRef }, known), inline },
      scope,
      given: this.#fill(member.arguments?.parameters, known),
      outer: inline ? known : this.#globals,
      isResultRead: readsResultOf(caller, step),
    };
    return [call, ...this.#hookCalls(`${step}.`, member, scope, known)];
  }

  #hookCalls(
    prefix: string,
    owner: Pick<WorkflowSpec, 'hooks' | 'onExit'>,
    scope: Call['scope'],
    known: Known,
  ): Call[] {
    const hooks: WorkflowSpec['hooks'] = { ...(owner.onExit && { exit: { template: owner.onExit } }), ...owner.hooks };
    return Object.entries(hooks).map(([key, { template, templateRef, arguments: own }]) => ({
      step: prefix + (key === 'exit' ? 'onExit' : `hooks.${key}`),
      target: this.#fill({ template, templateRef }, known),
      scope,
      given: this.#fill(own?.parameters, known) ?? this.#workflowArguments(),
      outer: this.#globals,
    }));
  }

  #workflowArguments(): Arguments['parameters'] {
    const { parameters = [] } = this.#spec.arguments ?? {};
    return parameters.map(({ name }) => ({ name, value: this.#globals[`workflow.parameters.${name}`] }));
  }

  #fill<T>(value: T, known: Known): T {
    if (typeof value === 'string') return this.#fillText(value, known) as T;
    if (Array.isArray(value)) return value.map((each: unknown) => this.#fill(each, known)) as T;
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, this.#fill(each, known)])) as T;
  }

  #fillText(text: string, known: Known): string {
    let filled = text;
    try {
      filled = substitute(text, this.#environment(known), { keep: () => true });
    } catch (error) {
      failureOf(error);
    }
    return filled.replaceAll(leftoverTag, (_, tag: string) => this.#standIns.for(tag.replace(/^=/, '').trim()));
  }

  #environment(known: Known): Environment {
    return {
      variables: variablesOf(known),
      now: () => 0,
      random: () => 0,
      budget: undefined,
      unknowns: this.#standIns.at(''),
    };
  }
}
