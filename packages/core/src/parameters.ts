import type { WorkflowSpec } from './schema/spec.ts';

export class AssignmentError extends Error {
  override readonly name = 'AssignmentError';
  constructor(text: string) {
    super(`expected the form NAME=VALUE, but got ${JSON.stringify(text.slice(0, 200))}`);
  }
}

/** Throws `AssignmentError`. */
export function splitAssignment(assignment: string): [name: string, value: string] {
  const equals = assignment.indexOf('=');
  if (equals < 1) throw new AssignmentError(assignment);
  return [assignment.slice(0, equals), assignment.slice(equals + 1)];
}

/** The spec with `name=value` texts set as its arguments. Of two with one name, the later wins. */
export function withParameters(spec: WorkflowSpec, assignments: readonly string[]): WorkflowSpec {
  if (assignments.length === 0) return spec;
  const parameters = new Map(spec.arguments?.parameters?.map((parameter) => [parameter.name, parameter]));
  for (const [name, value] of assignments.map(splitAssignment)) {
    const { valueFrom: _, ...declared } = parameters.get(name) ?? {};
    parameters.set(name, { ...declared, name, value });
  }
  return { ...spec, arguments: { ...spec.arguments, parameters: [...parameters.values()] } };
}

/** In the message of a step whose result could not be delivered exactly, before the reason. Reading it then fails. */
export const resultLeftOutNote = 'the result was not kept: ';
