import { type Artifact, kindOf, type Parameter, storeOf, type Template, type TemplateKind } from '@tiphys/core';
import { checkKubectlJsonPath, hasTags } from '@tiphys/expr';
import type { Context } from './context.ts';
import type { Place } from './place.ts';
import { checkName, each, fieldsSet, VALUE_NAME } from './rules.ts';
import type { Scope } from './scope.ts';
import { checkExpressionIn, checkTagsIn, reporting } from './tags.ts';
import { checkValues } from './values.ts';
import { isLeaf } from './variables.ts';

const SOURCES = ['path', 'jsonPath', 'jqFilter', 'parameter', 'expression', 'supplied', 'configMapKeyRef'] as const;

/** Where each kind of template can take an output parameter from. A kind that is not listed is not restricted. */
const SOURCES_BY_KIND: Partial<Record<TemplateKind, readonly (typeof SOURCES)[number][]>> = {
  container: ['path'],
  script: ['path'],
  containerSet: ['path'],
  resource: ['jsonPath', 'jqFilter'],
  steps: ['parameter', 'expression'],
  dag: ['parameter', 'expression'],
};

function hasFiles({ container, script, containerSet }: Template): boolean {
  return Boolean(container ?? script ?? containerSet);
}

function checkPath(artifact: Artifact, template: Template, place: Place): void {
  if (hasFiles(template) && !artifact.path)
    place.error('path not specified. Say where the artifact is in the container.');
  if (!isLeaf(template) && artifact.path) place.at('path').error('path only valid in container/script templates');
}

export function checkInputs(template: Template, place: Place, scope: Scope, context: Context): void {
  checkValues(template.inputs, place);
  context.typed.check(template.inputs, place);
  const inputs: [Parameter & Pick<Artifact, 'path'>, Place][] = [
    ...each(template.inputs?.parameters, place.at('parameters')),
    ...each(template.inputs?.artifacts, place.at('artifacts')),
  ];
  for (const [input, at] of inputs) {
    const { name, path, ...replaceable } = input;
    checkTagsIn({ name, path }, at, scope, context);
    context.inputDefaults.later(input, () => checkTagsIn(replaceable, at, scope, context));
  }
  for (const [artifact, at] of each(template.inputs?.artifacts, place.at('artifacts'))) {
    checkPath(artifact, template, at);
    if (artifact.from)
      at.at('from').error('from not valid in inputs. Put it in the arguments of the step that calls this.');
  }
}

/** `scope` has the template's steps or tasks in it. */
export function checkOutputs(template: Template, place: Place, scope: Scope, context: Context): void {
  const { outputs } = template;
  if (!outputs) return;
  checkValues(outputs, place);
  context.typed.check(outputs, place);
  checkTagsIn(outputs, place, scope, context);
  context.globalOutputs.declare(outputs);
  for (const [parameter, at] of each(outputs.parameters, place.at('parameters'))) {
    checkGlobalName(parameter.globalName, at);
    checkSource(parameter, template, at);
    const { expression, jsonPath } = parameter.valueFrom ?? {};
    checkExpressionIn(expression, at.at('valueFrom', 'expression'), scope, context);
    if (jsonPath && !hasTags(jsonPath)) reporting(at.at('valueFrom', 'jsonPath'), () => checkKubectlJsonPath(jsonPath));
  }
  for (const [artifact, at] of each(outputs.artifacts, place.at('artifacts'))) {
    checkGlobalName(artifact.globalName, at);
    checkPath(artifact, template, at);
    checkExpressionIn(artifact.fromExpression, at.at('fromExpression'), scope, context);
    if (!isLeaf(template) && !artifact.from && !artifact.fromExpression && !storeOf(artifact)) {
      at.lintError("needs from or fromExpression, to say which step's artifact it is");
    }
  }
}

function checkGlobalName(name: string | undefined, place: Place): void {
  if (name) checkName(name, VALUE_NAME, place.at('globalName'));
}

function checkSource({ value, valueFrom }: Parameter, template: Template, place: Place): void {
  if (!valueFrom) {
    if (value === undefined && !template.plugin) place.error('does not have valueFrom or value specified');
    return;
  }
  if (valueFrom.secretKeyRef)
    return place.at('valueFrom', 'secretKeyRef').error('is only for arguments and inputs, since an output is stored.');
  if (value !== undefined) return place.error('has both valueFrom and value specified. Choose one.');
  const kind = kindOf(template);
  const allowed = (kind && SOURCES_BY_KIND[kind]) ?? SOURCES;
  const [source, second] = fieldsSet(valueFrom, SOURCES);
  const at = place.at('valueFrom');
  if (!source) at.error(`valueFrom type unspecified. Choose one of: ${allowed.join(', ')}`);
  else if (second) at.error(`multiple valueFrom types specified. Choose one of: ${allowed.join(', ')}`);
  else if (!allowed.includes(source))
    at.at(source).error(`${allowed.join(' or ')} must be specified for ${kind} templates`);
}
