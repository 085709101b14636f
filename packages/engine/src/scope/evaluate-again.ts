import type { Environment } from '@tiphys/expr';
import { failureOf } from '../rules/failure.ts';

/** Which of the clock and the random values are, in the given environment, as they were the first time. */
export type Chance = 'fixed' | 'fixed clock' | 'fresh';

const parameter = /^(?:workflow\.parameters|inputs\.parameters|item)(?:\.|$)/;
/** What these said the first time is not stored. */
const fleeting = /^workflow\.(?:outputs\.|duration$)/;

/**
 * Repeats an evaluation of an earlier run. Another result counts only if a parameter can have caused it, and nothing
 * else can: `mayDiffer` says so. There is no `value` if the evaluation fails.
 */
export function evaluateAgain<T>(
  env: Environment,
  evaluate: (env: Environment) => T,
  chance: Chance,
): { value: T | undefined; mayDiffer: boolean } {
  let readsParameter = false;
  let isRepeatable = true;
  const watched: Environment = {
    budget: env.budget,
    now() {
      isRepeatable &&= chance !== 'fresh';
      return env.now();
    },
    random() {
      isRepeatable &&= chance === 'fixed';
      return env.random();
    },
    variables: {
      get(name) {
        const value = env.variables.get(name);
        if (value === undefined) return undefined;
        readsParameter ||= parameter.test(name);
        isRepeatable &&= !fleeting.test(name) && !isOfReopenedStep(env, name) && !env.unknowns?.isUnknown(value);
        return value;
      },
      namesUnder: (prefix) => env.variables.namesUnder(prefix),
    },
  };
  let value: T | undefined;
  try {
    value = evaluate(watched);
  } catch (error) {
    // This throws on what is no fault of the step.
    failureOf(error);
  }
  return { value, mayDiffer: readsParameter && isRepeatable };
}

/** A daemon that starts again, or a template whose hook does, has lost its result while later steps are kept. */
function isOfReopenedStep({ variables }: Environment, name: string): boolean {
  const step = /^(?:steps|tasks)\.[^.]+(?=\.)/.exec(name)?.[0];
  const status = step && variables.get(`${step}.status`);
  return status === 'Pending' || status === 'Running';
}
