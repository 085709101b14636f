import type { Inputs } from '@tiphys/core';
import { layered, variablesOf, type Variables } from '@tiphys/expr';
import type { Guard } from '../runtime/guard.ts';
import type { Process } from '../runtime/scheduler.ts';
import { attemptVariablesIn, mayReadAttempt } from '../scope/attempt-variables.ts';
import { bindInputs, inputVariables } from '../scope/inputs.ts';
import type { Work } from './contract.ts';

type BoundCall = Pick<Work, 'run' | 'site' | 'template' | 'inputs' | 'env'>;

/**
 * A call's inputs as one attempt sees them, with `retries`, `lastRetry` and `pod.name` filled in. The values are not
 * searched for tags, since they may hold a step's output. What is written is evaluated again instead, from the
 * outermost caller through which such a tag may have come.
 */
export function* completeInputs(call: BoundCall, attempt: Variables, guard: Guard): Process<Inputs | undefined> {
  if (!mayReadAttempt(call.inputs)) return call.inputs;
  const chain = [{ call, attempt }];
  for (const inner of chain) {
    const outer = inner.call.site.boundary?.work;
    // A caller that is retried has used its own count.
    if (outer && mayReadAttempt(outer.inputs))
      chain.push({ call: outer, attempt: layered(attemptVariablesIn(outer.env.variables), inner.attempt) });
  }
  let inputs: Inputs | undefined;
  for (const link of chain.toReversed()) inputs = yield* bindAgain(link.call, link.attempt, inputs, guard);
  call.run.budget.bind(inputs);
  return inputs;
}

/** Inputs that a node has stored. A client may have dropped or changed their secrets, so those are bound again. */
export function* storedInputs(
  { run, site, template, env }: Omit<BoundCall, 'inputs'>,
  stored: Inputs,
  guard: Guard,
): Process<Inputs> {
  const valued = stored.parameters?.filter(({ value }) => value !== undefined) ?? [];
  if (valued.length === (stored.parameters?.length ?? 0)) return stored;
  const supplied = { parameters: [...(site.arguments().parameters ?? []), ...valued] };
  const declared = { inputs: { parameters: template.inputs?.parameters } };
  return { ...stored, ...(yield* bindInputs(run, { template: declared, supplied, env, guard })) };
}

function bindAgain(
  { run, site, template, inputs = {} }: BoundCall,
  attempt: Variables,
  callerInputs: Inputs | undefined,
  guard: Guard,
): Process<Inputs | undefined> {
  const given = site.arguments((variables) =>
    layered(callerInputs ? layered(inputVariables(callerInputs), variables) : variables, attempt),
  );
  // The others keep their values, which may have come from the clock or a ConfigMap.
  const supplied = {
    parameters: [
      ...(given.parameters ?? []),
      ...(inputs.parameters ?? []).filter(({ value }) => !mayReadAttempt(value)),
    ],
    artifacts: [...(inputs.artifacts ?? []).filter((each) => !mayReadAttempt(each)), ...(given.artifacts ?? [])],
  };
  const names = variablesOf({ 'node.name': site.name });
  const env = run.environment(layered(attempt, layered(names, site.variables)), site.name);
  return bindInputs(run, { template, supplied, env, guard, isFinal: true });
}
