import {
  type Arguments,
  type Artifact,
  didYouMean,
  type Parameter,
  storeKinds,
  taggedSecret,
  type Template,
} from '@tiphys/core';
import { hasTags } from '@tiphys/expr';
import type { Context } from './context.ts';
import type { Place } from './place.ts';
import { checkChoice, checkNames, each, fieldsSet, VALUE_NAME } from './rules.ts';
import { checkExpressionField } from './tags.ts';

const OUTPUT_SOURCES = ['path', 'jsonPath', 'jqFilter', 'parameter', 'expression'] as const;
const ARTIFACT_GC_STRATEGIES = ['OnWorkflowCompletion', 'OnWorkflowDeletion', 'Never'];

export function checkArtifactGC(strategy: string | undefined, place: Place): void {
  checkChoice(strategy, ARTIFACT_GC_STRATEGIES, 'strategy', place.at('artifactGC', 'strategy'));
}

/** What holds for parameters and artifacts wherever they stand. */
export function checkValues(values: Arguments | undefined, place: Place): void {
  checkNames(values?.parameters, VALUE_NAME, place.at('parameters'));
  checkNames(values?.artifacts, VALUE_NAME, place.at('artifacts'));
  for (const [parameter, at] of each(values?.parameters, place.at('parameters'))) checkParameter(parameter, at);
  for (const [artifact, at] of each(values?.artifacts, place.at('artifacts'))) checkArtifact(artifact, at);
}

function checkEnum({ enum: choices, value }: Parameter, place: Place): void {
  if (choices?.length === 0) place.at('enum').error('enum should contain at least one value');
  else if (choices && value !== undefined && !hasTags(value) && !choices.includes(value)) {
    place.at('value').error(`value should be present in enum list: '${value}' is not one of ${choices.join(', ')}`);
  }
}

function checkParameter(parameter: Parameter, place: Place): void {
  const { valueFrom } = parameter;
  if (valueFrom?.secretKeyRef) checkSecret(parameter, place);
  const reference = valueFrom?.configMapKeyRef;
  if (reference && !(reference.name && reference.key)) {
    place.at('valueFrom', 'configMapKeyRef').error("needs the ConfigMap's name and a key");
  }
}

function checkSecret({ valueFrom: { secretKeyRef, ...sources } = {}, ...own }: Parameter, place: Place): void {
  const at = place.at('valueFrom', 'secretKeyRef');
  if (!secretKeyRef?.name || !secretKeyRef.key) at.error("needs the Secret's name and a key");
  if (hasTags(secretKeyRef)) at.error(taggedSecret);
  const rivals = [
    ...fieldsSet(own, ['value', 'default']),
    ...fieldsSet(sources, ['configMapKeyRef', 'event', 'default']),
  ];
  for (const field of rivals) at.error(`cannot stand beside ${field}. With optional: true, a missing key gives "".`);
  for (const field of fieldsSet(own, ['enum', 'schema']))
    place.at(field).error('cannot be checked, since the controller never reads a secret. Remove it.');
}

function checkArtifact(artifact: Artifact, place: Place): void {
  const stores = fieldsSet(artifact, storeKinds);
  if (stores.length > 1) place.lintError(`has more than one location: ${stores.join(' and ')}. Keep one.`);
  if (artifact.git && !artifact.git.repo) place.at('git', 'repo').error('is required');
  if (artifact.from && artifact.fromExpression)
    place.error("shouldn't have both `from` and `fromExpression`. Keep one.");
  if (artifact.mode !== undefined && (artifact.mode < 0 || artifact.mode > 0o777)) {
    place
      .at('mode')
      .lintError(`must be between 0 and 0777, but is ${artifact.mode}. An octal mode begins with 0, as in 0755.`);
  }
  checkArtifactGC(artifact.artifactGC?.strategy, place);
}

function hasSource(artifact: Artifact): boolean {
  return fieldsSet(artifact, ['from', 'fromExpression', ...storeKinds]).length > 0;
}

/** `incomplete` allows arguments that get their values on submission. */
export function checkArguments(args: Arguments | undefined, place: Place, { incomplete = false } = {}): void {
  if (!args) return;
  checkValues(args, place);
  for (const [parameter, at] of each(args.parameters, place.at('parameters'))) {
    const { name, value, valueFrom } = parameter;
    checkEnum(parameter, at);
    if (!incomplete && (value ?? valueFrom) === undefined) {
      at.error(`${name}.value or ${name}.valueFrom is required`);
    }
    for (const source of valueFrom && value === undefined ? fieldsSet(valueFrom, OUTPUT_SOURCES) : []) {
      at.at('valueFrom', source).error('is only for outputs. Give the argument a value, which may hold a tag.');
    }
  }
  for (const [artifact, at] of each(args.artifacts, place.at('artifacts'))) {
    if (!incomplete && !hasSource(artifact)) at.error(`${artifact.name}.from, artifact location, or key is required`);
    checkExpressionField(artifact.fromExpression, at.at('fromExpression'));
  }
}

function neededInputs({ inputs }: Template): Arguments {
  return {
    parameters: inputs?.parameters?.filter((input) => (input.value ?? input.default ?? input.valueFrom) === undefined),
    artifacts: inputs?.artifacts?.filter((input) => !input.optional && !hasSource(input)),
  };
}

/** An argument that no input takes is common, and harmless unless it was meant to replace a default. */
export function lintStrayArguments(template: Template, args: Arguments | undefined, place: Place): void {
  for (const kind of ['parameters', 'artifacts'] as const) {
    const namesOf = (values: Arguments | undefined): Set<string> => new Set(values?.[kind]?.map(({ name }) => name));
    const declared = namesOf(template.inputs);
    const defaulted = declared.difference(namesOf(args)).difference(namesOf(neededInputs(template)));
    for (const [{ name }, at] of each<{ name: string }>(args?.[kind], place.at('arguments', kind))) {
      const advice = declared.has(name) ? '' : didYouMean(name, defaulted);
      if (advice) at.at('name').error(`the template has no input "${name}", so this would be dropped.${advice}`);
    }
  }
}

/** Checks that a call gives a template every input that it cannot do without. */
export function checkSupplied(template: Template, args: Arguments | undefined, place: Place, context: Context): void {
  const { inputs } = template;
  context.inputDefaults.called(template, args);
  context.typed.checkCall(template, args, place);
  const needed = neededInputs(template);
  for (const kind of ['parameters', 'artifacts'] as const) {
    if (!needed[kind]?.length) continue;
    const given = new Set(args?.[kind]?.map(({ name }) => name));
    for (const { name } of needed[kind].filter((input) => !given.has(input.name))) {
      const declared = new Set(inputs?.[kind]?.map((input) => input.name));
      const stray = [...given].find((candidate) => !declared.has(candidate) && didYouMean(candidate, [name]));
      const advice = stray ? `Is the argument "${stray}" meant to be "${name}"?` : `Add it to arguments.${kind}.`;
      place.error(`inputs.${kind}.${name} was not supplied. ${advice}`);
    }
  }
}
