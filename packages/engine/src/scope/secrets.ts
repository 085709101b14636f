// Reading a secret parameter throws, so no part of the engine can use one by mistake. The two that may pass one on ask
// `secretIn`. A reference comes only from what is written in a template, and never from a value or a stored node.
import { secretMisuse, secretOf, taggedSecret, type KeySelector, type Parameter } from '@tiphys/core';
import { hasTags, soleTag, type Variables } from '@tiphys/expr';
import { StepError } from '../step-error.ts';

export class SecretRead extends StepError {
  readonly secret: KeySelector;

  constructor(variable: string, secret: KeySelector) {
    super(secretMisuse(variable));
    this.secret = secret;
  }
}

/** What a variable that stands for this parameter gives. */
export function readParameter(variable: string, parameter: Parameter): string | undefined {
  const secret = secretOf(parameter);
  if (secret) throw new SecretRead(variable, secret);
  return parameter.value;
}

export function secretIn(variables: Variables, name: string): KeySelector | undefined {
  if (!name.startsWith('inputs.parameters.') && !name.startsWith('workflow.parameters.')) return undefined;
  try {
    variables.get(name);
    return undefined;
  } catch (error) {
    if (error instanceof SecretRead) return error.secret;
    throw error;
  }
}

/** The secret that a written parameter names, or that its whole value is a tag for. */
export function secretWritten(parameter: Parameter, variables: Variables): KeySelector | undefined {
  const named = secretOf(parameter);
  if (hasTags(named)) throw new StepError(`the secretKeyRef of "${parameter.name}" ${taggedSecret}`);
  return named ?? secretIn(variables, soleTag(parameter.value ?? '') ?? '');
}
