import type { Outputs, Parameter, Template } from '@tiphys/core';
import type { Environment } from '@tiphys/expr';
import { valueFault } from '@tiphys/spec';
import type { Outcome } from '../runtime/node-store.ts';
import { StepError } from '../step-error.ts';

type Knowledge = Pick<Environment, 'unknowns'>;

function faultOf(declared: Parameter, value: string | undefined, { unknowns }: Knowledge): string | undefined {
  return declared.schema && value !== undefined && !unknowns?.isUnknown(value)
    ? valueFault(declared, value)
    : undefined;
}

/** Throws `StepError` if the value breaks the parameter's schema. */
export function checkValue(declared: Parameter, value: string | undefined, env: Knowledge): void {
  const fault = faultOf(declared, value, env);
  if (fault) throw new StepError(fault);
}

/** By name, what is wrong with each output that breaks its schema. */
export function outputFaults(
  { outputs: declared }: Template,
  outputs: Outputs | undefined,
  env: Knowledge = {},
): Map<string, string> {
  const faults = new Map<string, string>();
  for (const parameter of declared?.parameters ?? []) {
    if (!parameter.schema) continue;
    const fault = faultOf(parameter, outputs?.parameters?.find(({ name }) => name === parameter.name)?.value, env);
    if (fault) faults.set(parameter.name, `output ${fault}`);
  }
  return faults;
}

/** A wrong output fails a step that would have succeeded. It is left out, so no step that goes on past a failure reads it. */
export function withCheckedOutputs(template: Template, outcome: Outcome, env: Knowledge): Outcome {
  const faults = outputFaults(template, outcome.outputs, env);
  const [message] = faults.values();
  if (message === undefined) return outcome;
  const parameters = outcome.outputs?.parameters?.filter(({ name }) => !faults.has(name));
  const outputs = { ...outcome.outputs, parameters: parameters?.length ? parameters : undefined };
  return { ...outcome, outputs, ...(outcome.phase === 'Succeeded' && { phase: 'Failed', message }) };
}

/** A schema stays in its template. Every node and pod would repeat it. */
export function withoutSchemas(outputs: Outputs | undefined): Outputs | undefined {
  if (!outputs?.parameters?.some(({ schema }) => schema)) return outputs;
  return { ...outputs, parameters: outputs.parameters.map(({ schema: _schema, ...parameter }) => parameter) };
}
