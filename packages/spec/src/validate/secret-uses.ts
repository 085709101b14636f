// Follows each secret parameter from call to call, and reports where the controller would need its value.
import {
  extensionsIn,
  mayHoldSecret,
  secretMisuse,
  secretOf,
  stepsIn,
  templateSchema,
  type Arguments,
  type Parameter,
  type Template,
  type WorkflowSpec,
  type WorkflowStep,
} from '@tiphys/core';
import { plainTagsIn, soleTag } from '@tiphys/expr';
import { findCallee } from './calls.ts';
import type { Entry, Library } from './catalog.ts';
import type { Context } from './context.ts';
import { Place } from './place.ts';
import { each } from './rules.ts';
import { readingsIn } from './texts.ts';

type Names = ReadonlySet<string>;
type Call = Pick<WorkflowStep, 'template' | 'templateRef' | 'inline' | 'arguments'>;

const passingField =
  /(?:^|\.)arguments\.parameters\.\d+\.value$|^inputs\.parameters\.\d+\.(?:value|default|valueFrom\.default)$/;
/** Other checks have reported what is wrong with a call. */
const nowhere = new Place(() => {});

export function checkSecretUses(library: Library, place: Place, context: Context): void {
  const { templates: _, templateDefaults: _defaults, arguments: given, ...settings } = context.spec;
  const entries = [...context.catalog.found()];
  const hasSecret = (template: Template): boolean =>
    extensionsIn(templateSchema, template).some(({ path }) => path.at(-1) === 'secretKeyRef');
  const calledByWorkflow = [given, ...Object.values(settings.hooks ?? {}).map((hook) => hook.arguments)];
  const isUsed =
    calledByWorkflow.some((args) => args?.parameters?.some(secretOf)) ||
    entries.some(({ template }) => hasSecret(template));
  if (!isUsed) return;

  const flow = new Flow(context);
  for (const entry of entries) flow.reach(entry, []);
  flow.follow({ template: settings.entrypoint, arguments: given }, library, flow.globals, nowhere);
  flow.followHooks(settings, library, flow.globals);
  flow.settle();

  report(settings, flow.globals, place);
  // A caller writes these values, so no tag in them may lead to a secret.
  report(given, flow.globals, place.at('arguments'));
  for (const { entry, secrets } of flow.reached.values()) {
    report(entry.template, secrets, entry.place);
    for (const [input, at] of each(entry.template.inputs?.parameters, entry.place.at('inputs', 'parameters'))) {
      if ((input.schema ?? input.enum) && !input.valueFrom?.secretKeyRef && secrets.has(variableOf(input)))
        at.error('is given a secret, which cannot be checked against a schema or an enum. Remove that.');
    }
  }
}

function variableOf({ name }: Parameter): string {
  return `inputs.parameters.${name}`;
}

function report(value: unknown, secrets: Names, place: Place): void {
  for (const { path, text, names } of readingsIn(value)) {
    const used = names.filter((name) => secrets.has(name));
    if (used.length === 0 || (passingField.test(path.join('.')) && soleTag(text))) continue;
    if (mayHoldSecret(path) && plainTagsIn(text).filter((name) => secrets.has(name)).length === used.length) continue;
    place.at(...path).error(secretMisuse(used[0] ?? ''));
  }
}

/** Which variables of each template are a secret in any call of it. */
class Flow {
  readonly globals: Names;
  readonly reached = new Map<Template, { entry: Entry; secrets: Set<string> }>();
  readonly #context: Context;
  readonly #changed = new Set<Template>();

  constructor(context: Context) {
    const secrets = context.spec.arguments?.parameters?.filter(secretOf);
    this.#context = context;
    this.globals = new Set(secrets?.map(({ name }) => `workflow.parameters.${name}`));
  }

  reach(entry: Entry, names: readonly string[]): void {
    const known = this.reached.get(entry.written);
    const secrets = known?.secrets ?? new Set(this.globals);
    const { size } = secrets;
    for (const name of names) secrets.add(name);
    for (const input of entry.template.inputs?.parameters ?? []) {
      const fallback = input.value ?? input.default ?? input.valueFrom?.default;
      if (isSecret({ ...input, value: fallback }, secrets)) secrets.add(variableOf(input));
    }
    this.reached.set(entry.written, known ?? { entry, secrets });
    if (!known || secrets.size > size) this.#changed.add(entry.written);
  }

  follow(call: Call, library: Library, secrets: Names, place: Place): void {
    const callee = findCallee(call, library, nowhere, this.#context);
    if (!callee) return;
    const inputs = new Set(callee.template.inputs?.parameters?.map(variableOf));
    const passed = (call.arguments?.parameters ?? []).filter((given) => isSecret(given, secrets)).map(variableOf);
    const seen = call.inline ? secrets.values().filter((name) => !inputs.has(name)) : [];
    const entry = call.inline ? { ...callee, place: place.at('inline') } : callee;
    this.reach(entry, [...passed.filter((name) => inputs.has(name)), ...seen]);
  }

  followHooks({ hooks, onExit }: Pick<WorkflowSpec, 'hooks' | 'onExit'>, library: Library, secrets: Names): void {
    const calls: Call[] = [...Object.values(hooks ?? {}), ...(onExit ? [{ template: onExit }] : [])];
    const hasOwn = (args: Arguments | undefined): boolean => Boolean(args?.parameters ?? args?.artifacts);
    for (const call of calls) {
      const args = hasOwn(call.arguments) ? call.arguments : this.#context.spec.arguments;
      this.follow({ ...call, arguments: args }, library, secrets, nowhere);
    }
  }

  settle(): void {
    for (const written of this.#changed) {
      this.#changed.delete(written);
      const { entry, secrets } = this.reached.get(written) ?? {};
      if (!entry || !secrets) continue;
      const { template, library, place } = entry;
      const places = template.steps
        ? template.steps.flatMap((group, at) => group.map((_, index) => place.at('steps', at, index)))
        : stepsIn(template).map((_, index) => place.at('dag', 'tasks', index));
      for (const [index, step] of stepsIn(template).entries()) {
        this.follow(step, library, secrets, places[index] ?? place);
        this.followHooks(step, library, secrets);
      }
    }
  }
}

function isSecret(parameter: Parameter, secrets: Names): boolean {
  return secretOf(parameter) !== undefined || secrets.has(soleTag(parameter.value ?? '') ?? '');
}
