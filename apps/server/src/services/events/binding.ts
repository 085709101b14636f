import { decode, formatProblems, labels, workflowEventBindingSchema } from '@tiphys/core';
import type { Parameter, Workflow, WorkflowEventBinding } from '@tiphys/core';
import {
  escapeTags,
  evaluate,
  evaluateCondition,
  toText,
  variablesOf,
  type Environment,
  type Value,
} from '@tiphys/expr';
import { invalid } from '../../errors.ts';

export interface IncomingEvent {
  namespace: string;
  discriminator: string;
  /** Headers whose names begin with `x-`. */
  metadata: Record<string, string[]>;
  payload: unknown;
}

/** The workflow that a binding makes of an event, if it selects the event. Throws if the binding is at fault. */
export function workflowFor(stored: WorkflowEventBinding, event: IncomingEvent): Workflow | undefined {
  const { value: binding, problems } = decode(workflowEventBindingSchema, { metadata: {}, spec: stored.spec });
  if (problems.length > 0) throw invalid(formatProblems(problems));
  const variables = { ...event, payload: (event.payload ?? null) as Value };
  const env = {
    variables: variablesOf({ ...variables, event: variables }),
    now: Date.now,
    random: Math.random,
    budget: undefined,
  };
  const {
    submit,
    event: { selector },
  } = binding.spec;
  if (!evaluateCondition(selector, env) || !submit) return undefined;

  const { workflowTemplateRef, metadata = {}, arguments: given } = submit;
  const text = (expression: string | undefined): string | undefined => expression && toText(evaluate(expression, env));
  const texts = (expressions: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(expressions).map(([key, expression]) => [key, text(expression) ?? '']));
  return {
    metadata: {
      name: text(metadata.name),
      generateName: text(metadata.generateName) ?? `${workflowTemplateRef.name}-`,
      labels: { ...texts(metadata.labels), [labels.eventBinding]: stored.metadata.name ?? '' },
      annotations: texts(metadata.annotations),
    },
    spec: {
      workflowTemplateRef,
      arguments: given && { ...given, parameters: given.parameters?.map((each) => bind(each, env)) },
    },
  };
}

function bind({ valueFrom, ...parameter }: Parameter, env: Environment): Parameter {
  if (!valueFrom?.event) return { ...parameter, valueFrom };
  const value = evaluate(valueFrom.event, env);
  // Tags in a workflow's parameters are substituted once, but a stranger's text must come through as it is.
  if (value !== null) return { ...parameter, value: escapeTags(toText(value)) };
  if (valueFrom.default !== undefined) return { ...parameter, value: valueFrom.default };
  throw invalid(`parameter "${parameter.name}": ${valueFrom.event} is nil. Give valueFrom.default, or use ??.`);
}
