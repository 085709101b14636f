// The variables that exist only once an attempt begins. A tag that reads one stays as text on its way through inputs.
import { hasTags, type SubstituteOptions, type Variables } from '@tiphys/expr';

const attemptVariable = /^(?:retries|lastRetry|pod)(?:\.|$)/;
const mention = /\b(?:retries|lastRetry|pod)\b/;

export function isAttemptVariable(name: string): boolean {
  return attemptVariable.test(name);
}

/** A cheap test that errs towards yes. It only says whether to look at what is written again: see `completeInputs`. */
export function mayReadAttempt(value: unknown): boolean {
  if (!hasTags(value)) return false;
  return typeof value === 'string' ? mention.test(value) : Object.values(value as object).some(mayReadAttempt);
}

/** For substituting in `written` before an attempt has begun. */
export function leavingAttemptTags(written: unknown): SubstituteOptions | undefined {
  return mayReadAttempt(written) ? { keep: isAttemptVariable } : undefined;
}

export function attemptVariablesIn(variables: Variables): Variables {
  return {
    get: (name) => (isAttemptVariable(name) ? variables.get(name) : undefined),
    namesUnder: (prefix) => [...variables.namesUnder(prefix)].filter(isAttemptVariable),
  };
}
