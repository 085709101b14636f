import {
  fanInMembers,
  isRecord,
  joinKey,
  secretOf,
  type KeySelector,
  keyOf,
  locationOf,
  parseJson,
  storeOf,
  withLocation,
  withSubPath,
  type Arguments,
  type Artifact,
  type Inputs,
  type Parameter,
  type Template,
} from '@tiphys/core';
import {
  evaluate,
  ExpressionError,
  layered,
  soleTag,
  substitute,
  substituteDeep,
  toText,
  type Environment,
  type Variables,
} from '@tiphys/expr';
import type { Guard } from '../runtime/guard.ts';
import type { Process } from '../runtime/scheduler.ts';
import type { RunView } from '../runtime/view.ts';
import { StepError } from '../step-error.ts';
import { leavingAttemptTags, mayReadAttempt } from './attempt-variables.ts';
import { readConfigMapParameter } from './config-map-parameter.ts';
import { asValue, lazyVariables, type Readers } from './lazy-variables.ts';
import { readParameter, secretWritten } from './secrets.ts';
import { checkValue } from './typed-values.ts';

/** Evaluates what a step passes. An argument that is exactly the output of a step that did not run has no value. */
export function evaluateArguments({ parameters, artifacts }: Arguments = {}, env: Environment): Arguments {
  return {
    parameters: parameters?.map((parameter) => {
      const secretKeyRef = secretWritten(parameter, env.variables);
      if (secretKeyRef) return { name: parameter.name, valueFrom: { secretKeyRef } };
      const tag = parameter.value === undefined ? undefined : soleTag(parameter.value);
      const isAbsent = tag !== undefined && env.variables.get(tag) === null;
      return isAbsent ? { name: parameter.name, description: `{{${tag}}}` } : beforeAttempt(parameter, env);
    }),
    artifacts: artifacts?.flatMap((artifact) => followArtifact(artifact, env) ?? []),
  };
}

function beforeAttempt<T>(written: T, env: Environment): T {
  return substituteDeep(written, env, leavingAttemptTags(written));
}

/** The artifact that `from` or `fromExpression` names, under this one's name; nothing if it was never produced. */
export function followArtifact({ from, fromExpression, ...written }: Artifact, env: Environment): Artifact | undefined {
  const artifact = beforeAttempt(written, env);
  if (!from && !fromExpression) return artifact;
  const whole = readArtifact(() => (from ? substitute(from, env) : toText(evaluate(fromExpression ?? '', env))), env);
  const { subPath, ...rest } = artifact;
  const source = whole && storeOf(whole) && partOf(whole, subPath);
  return source ? withLocation({ ...formOf(source), ...rest, archive: source.archive }, source) : undefined;
}

/** In a fan-in, a `subPath` begins with a member's index. */
function partOf(whole: Artifact, subPath: string | undefined): Artifact | undefined {
  const members = subPath ? fanInMembers(whole) : undefined;
  if (!members) return withSubPath(whole, subPath);
  const [index, ...below] = joinKey(subPath ?? '')
    .split('/')
    .filter(Boolean);
  const member = index === undefined ? whole : members.find(({ name }) => name === index);
  return member && partOf(member, below.join('/'));
}

/** How an artifact is stored. With no archive, the executor records a file's mode where the store cannot keep it. */
function formOf({ archive, mode }: Artifact): Pick<Artifact, 'archive' | 'mode'> {
  return { archive, ...(archive?.none && mode !== undefined && { mode }) };
}

function readArtifact(read: () => string, { unknowns }: Environment): Artifact | undefined {
  let text: string;
  try {
    text = read();
  } catch (error) {
    if (error instanceof ExpressionError && error.variable !== undefined) return undefined;
    throw error;
  }
  if (text === 'null') return undefined;
  const artifact = text.startsWith('{') ? parseJson(text) : undefined;
  if (isRecord(artifact)) return artifact as unknown as Artifact;
  unknowns?.insist(text);
  throw new StepError(`"${text.slice(0, 80)}" is not an artifact. Name an output or input artifact.`);
}

export interface InputRequest {
  template: Template;
  supplied: Arguments;
  /** For defaults, which may also use the other inputs. */
  env: Environment;
  guard: Guard;
  /** `env` has the variables of an attempt, so no value is still waiting for one. */
  isFinal?: boolean;
}

/** Binds arguments to the inputs that a template declares. Supplied values are data and are never expanded. */
export function* bindInputs(
  run: RunView,
  { template, supplied, env, guard, isFinal }: InputRequest,
): Process<Inputs | undefined> {
  const { parameters: declared = [], artifacts: declaredArtifacts = [] } = template.inputs ?? {};
  if (declared.length + declaredArtifacts.length === 0) return undefined;

  const given = new Map(supplied.parameters?.map((parameter) => [parameter.name, parameter]));
  const readers: Readers = new Map();
  const inner = { ...env, variables: layered(lazyVariables(readers), env.variables) };
  const bound = new Map<string, Parameter>();
  const isGiven = ({ name }: Parameter): boolean =>
    (given.get(name)?.value ?? given.get(name)?.valueFrom?.secretKeyRef) !== undefined;
  for (const written of [...declared.filter(isGiven), ...declared.filter((each) => !isGiven(each))]) {
    const { schema: _, ...parameter } = written;
    const [argument, variable] = [given.get(parameter.name), `inputs.parameters.${parameter.name}`];
    const value = yield* parameterValue(run, parameter, argument, inner, guard);
    if (typeof value === 'string' && (isFinal || !mayReadAttempt(value)))
      for (const typed of [written, argument ?? parameter]) checkValue(typed, value, env);
    const input = typeof value === 'string' ? { ...parameter, value } : asSecret(written, value);
    bound.set(parameter.name, input);
    readers.set(variable, () => readParameter(variable, input));
  }

  const parameters = declared.flatMap(({ name }) => bound.get(name) ?? []);
  const artifacts = declaredArtifacts.map((artifact) => {
    const passed = supplied.artifacts?.find((each) => each.name === artifact.name && storeOf(each));
    return passed ? passedArtifact(artifact, passed, inner) : ownArtifact(beforeAttempt(artifact, inner));
  });
  return { ...(parameters.length > 0 && { parameters }), ...(artifacts.length > 0 && { artifacts }) };
}

function asSecret({ name, description, schema, enum: choices }: Parameter, secretKeyRef: KeySelector): Parameter {
  if (!schema && !choices) return { name, description, valueFrom: { secretKeyRef } };
  throw new StepError(
    `inputs.parameters.${name} is given a secret, which cannot be checked against a schema or an enum.`,
  );
}

function* parameterValue(
  run: RunView,
  declared: Parameter,
  given: Parameter | undefined,
  env: Environment,
  guard: Guard,
): Process<string | KeySelector> {
  const passed = given && (given.value ?? secretOf(given));
  if (passed !== undefined) return passed;
  const fallback = declared.value ?? declared.default ?? declared.valueFrom?.default;
  const isRead = given?.valueFrom?.configMapKeyRef ?? declared.valueFrom?.configMapKeyRef;
  const secret = isRead ? undefined : secretWritten({ ...declared, value: fallback }, env.variables);
  if (secret) return secret;
  const valueFrom = given?.valueFrom?.configMapKeyRef ? given.valueFrom : substituteDeep(declared.valueFrom, env);
  if (valueFrom?.configMapKeyRef) {
    const read = yield* readConfigMapParameter(run, valueFrom, guard);
    run.journal.decided('configMapRead');
    return 'text' in read ? substitute(read.text, env, { keep: () => true }) : read.value;
  }
  const text = declared.value ?? declared.default ?? valueFrom?.default;
  if (text !== undefined) return beforeAttempt(text, env);
  const reason = given?.description
    ? `: ${given.description} is an absent optional: it has no value, because its step did not run`
    : '';
  throw new StepError(`inputs.parameters.${declared.name} was not supplied${reason}. Pass it, or give it a default.`);
}

/** The input says where the artifact goes. What it is, and how it is packed, comes with the argument. */
function passedArtifact(declared: Artifact, passed: Artifact, env: Environment): Artifact {
  const { name, path, mode, recurseMode, optional = passed.optional } = declared;
  const placed = { ...formOf(passed), ...beforeAttempt({ name, path, optional, recurseMode }, env) };
  return withLocation({ ...placed, mode: mode ?? placed.mode }, locationOf(withSubPath(passed, passed.subPath)));
}

function ownArtifact(declared: Artifact): Artifact {
  const { subPath, ...artifact } = declared;
  if (storeOf(declared)) return keyOf(declared) === undefined ? declared : withSubPath(artifact, subPath);
  if (declared.optional) return artifact;
  throw new StepError(`inputs.artifacts.${declared.name} was not supplied. Pass it, or mark it optional.`);
}

export function inputVariables({ parameters = [], artifacts = [] }: Inputs = {}): Variables {
  const readers: Readers = new Map([['inputs.parameters', () => JSON.stringify(parameters)]]);
  for (const parameter of parameters) {
    const variable = `inputs.parameters.${parameter.name}`;
    readers.set(variable, () => readParameter(variable, parameter));
  }
  for (const artifact of artifacts) {
    readers.set(`inputs.artifacts.${artifact.name}`, () => (storeOf(artifact) ? asValue(artifact) : null));
    if (artifact.path) readers.set(`inputs.artifacts.${artifact.name}.path`, () => artifact.path);
  }
  return lazyVariables(readers);
}
