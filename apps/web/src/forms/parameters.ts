import type { Parameter, Workflow, WorkflowSpec } from '@tiphys/core';
import { effectiveSpec } from '@tiphys/spec';

/** One parameter of a form. It has at most one of `holds`, `offered` and `source`, and with none it must be typed. */
export interface FormParameter extends Pick<Parameter, 'name' | 'enum' | 'description' | 'schema'> {
  /** The value that it has if none is sent. */
  holds?: string;
  /** A value that it has only if the form sends it. */
  offered?: string;
  /** Where its value comes from if none is sent. */
  source?: string;
  /** It is not offered to be typed, since that value would be stored in plain text. */
  isSecret?: true;
}

/** What the user has typed, by parameter. */
export type Typed = ReadonlyMap<string, string>;

/** The spec that a workflow runs with. */
export function specOf({ spec, status }: Workflow): WorkflowSpec {
  return effectiveSpec(spec, status?.storedWorkflowTemplateSpec);
}

export function sourceOf({ valueFrom }: Parameter): string | undefined {
  const reference = valueFrom?.configMapKeyRef ?? valueFrom?.secretKeyRef;
  return (
    reference && `key ${reference.key} of ${valueFrom?.configMapKeyRef ? 'ConfigMap' : 'Secret'} ${reference.name}`
  );
}

/** The workflow's arguments, and the inputs of its entrypoint, which those feed. */
export function parametersOf(spec: WorkflowSpec, entrypoint = spec.entrypoint): FormParameter[] {
  const declared = spec.arguments?.parameters ?? [];
  const inputs = spec.templates?.find(({ name }) => name === entrypoint)?.inputs?.parameters ?? [];
  return [...new Set([...declared, ...inputs].map(({ name }) => name))].map((name) => {
    const [argument, input] = [declared, inputs].map((list) => list.find((each) => each.name === name));
    return {
      name,
      enum: argument?.enum ?? input?.enum,
      schema: argument?.schema ?? input?.schema,
      isSecret: (argument ?? input)?.valueFrom?.secretKeyRef && true,
      description: argument?.description ?? input?.description,
      ...(argument ? valueOfArgument(argument, input) : input && valueOfInput(input)),
    };
  });
}

/** The engine reads no `default` of an argument, nor that of an input for which there is an argument. */
function valueOfArgument(argument: Parameter, input: Parameter | undefined): Partial<FormParameter> {
  if (argument.value !== undefined) return { holds: argument.value };
  if (sourceOf(argument)) return { source: sourceOf(argument) };
  if (argument.valueFrom?.default !== undefined) return { holds: argument.valueFrom.default };
  return { offered: argument.default ?? input?.value ?? input?.default };
}

function valueOfInput(input: Parameter): Partial<FormParameter> {
  if (sourceOf(input)) return { source: sourceOf(input) };
  return { holds: input.value ?? input.default ?? input.valueFrom?.default };
}

/** What must be sent, by name, for each parameter to have the value that the form shows. */
export function valuesToSend(parameters: readonly FormParameter[], typed: Typed): [name: string, value: string][] {
  return parameters.flatMap(({ name, offered }) => {
    const value = typed.get(name) ?? offered;
    return value === undefined ? [] : [[name, value]];
  });
}

export function assignmentsOf(parameters: readonly FormParameter[], typed: Typed): string[] {
  return valuesToSend(parameters, typed).map(([name, value]) => `${name}=${value}`);
}
