import { inspect } from 'node:util';

/** What the user reads when a command throws: the message alone, unless the error is a bug in Tiphys. */
export function describeFailure(error: unknown): string {
  const isBug = error instanceof TypeError || error instanceof ReferenceError || error instanceof RangeError;
  return error instanceof Error && !isBug ? error.message : inspect(error);
}
