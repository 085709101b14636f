import { type Artifact, type Outputs, type Parameter } from '@tiphys/core';
import { evaluate, ExpressionError, substitute, substituteDeep, toText, type Environment } from '@tiphys/expr';
import { StepError } from '../step-error.ts';
import { followArtifact } from './inputs.ts';

/** The outputs that a steps or DAG template draws from its members. */
export function gatherOutputs(declared: Outputs | undefined, env: Environment): Outputs | undefined {
  return tidyOutputs({
    parameters: declared?.parameters?.map((parameter) => gatherParameter(parameter, env)),
    artifacts: declared?.artifacts?.flatMap((artifact) => gatherArtifact(artifact, env)),
  });
}

function gatherParameter({ name, value, valueFrom, globalName }: Parameter, env: Environment): Parameter {
  const output = substituteDeep({ name, globalName }, env);
  try {
    if (!valueFrom?.expression) return { ...output, value: substitute(valueFrom?.parameter ?? value ?? '', env) };
    const result = evaluate(valueFrom.expression, env);
    if (result !== null) return { ...output, value: toText(result) };
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    if (valueFrom?.default === undefined) throw new StepError(`outputs.parameters.${name}: ${error.message}`);
  }
  if (valueFrom?.default !== undefined) return { ...output, value: substitute(valueFrom.default, env) };
  throw new StepError(`outputs.parameters.${name}: the expression gives nil. Give valueFrom.default.`);
}

function gatherArtifact(declared: Artifact, env: Environment): Artifact[] {
  const artifact = followArtifact(declared, env);
  if (artifact || declared.optional) return artifact ? [artifact] : [];
  const source = declared.from || declared.fromExpression;
  throw new StepError(`outputs.artifacts.${declared.name}: ${source} was not produced. Mark the output optional.`);
}

/** Adds what a step cannot report itself: outputs with a fixed value, and the global names of all. */
export function completeOutputs(declared: Outputs | undefined, reported: Outputs | undefined): Outputs | undefined {
  if (!declared) return reported;
  const fixed = declared.parameters?.filter(
    ({ name, value }) => value !== undefined && !reported?.parameters?.some((other) => other.name === name),
  );
  return tidyOutputs({
    ...reported,
    parameters: withGlobalNames([...(reported?.parameters ?? []), ...(fixed ?? [])], declared.parameters),
    artifacts: withGlobalNames(reported?.artifacts ?? [], declared.artifacts),
  });
}

function withGlobalNames<T extends Parameter | Artifact>(outputs: T[], declared: readonly T[] = []): T[] {
  return outputs.map((output) => {
    const globalName = declared.find(({ name }) => name === output.name)?.globalName;
    return globalName ? { ...output, globalName } : output;
  });
}

function tidyOutputs({ parameters, artifacts, ...rest }: Outputs): Outputs | undefined {
  const outputs = { ...rest, ...(parameters?.length && { parameters }), ...(artifacts?.length && { artifacts }) };
  return Object.keys(outputs).length > 0 ? outputs : undefined;
}
