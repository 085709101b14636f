/** How much of the source an error quotes on either side of its place. */
const EXCERPT_RADIUS = 60;

/** A user's mistake needs no stack trace, and recording one costs more than reading an expression. */
class UntracedError extends Error {
  constructor(message: string) {
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** Any failure to read or evaluate an expression, a tag, a `when`, a `depends` or a JSONPath. */
export class ExpressionError extends UntracedError {
  override readonly name: string = 'ExpressionError';
  /** The cause alone, without the quoted source. */
  readonly reason: string;
  readonly source: string;
  readonly offset: number;
  /** The variable at fault, when the cause is that it is unknown or absent. */
  readonly variable: string | undefined;

  constructor(reason: string, source: string, offset: number, variable?: string) {
    super(`${reason}, at ${describePlace(source, offset)}`);
    this.reason = reason;
    this.source = source;
    this.offset = offset;
    this.variable = variable;
  }
}

/** A tag names a variable of the workflow's own (`steps.…`, `inputs.…` and so on) that does not exist. */
export class UnresolvedTagError extends ExpressionError {
  override readonly name = 'UnresolvedTagError';
  declare readonly variable: string;

  constructor(variable: string, source: string, offset: number) {
    super(`failed to resolve {{${variable}}}`, source, offset, variable);
  }
}

/** Thrown by code that does not know its place in the source; `located` turns it into an `ExpressionError`. */
export class Fault extends UntracedError {
  readonly variable: string | undefined;

  constructor(reason: string, variable?: string) {
    super(reason);
    this.variable = variable;
  }
}

export function located(error: unknown, source: string, offset: number): unknown {
  if (error instanceof Fault) return new ExpressionError(error.message, source, offset, error.variable);
  // The runtime's own limits on the size of strings and numbers and on the range of dates.
  if (error instanceof RangeError) return new ExpressionError(`out of range (${error.message})`, source, offset);
  return error;
}

/** One line, because it ends up in a node's message: `1:5 of "1 + ▶nope"`. */
function describePlace(source: string, offset: number): string {
  const lines = source.slice(0, offset).split('\n');
  const column = (lines.at(-1) ?? '').length + 1;
  const start = Math.max(0, offset - EXCERPT_RADIUS);
  const end = offset + EXCERPT_RADIUS;
  const excerpt = `${source.slice(start, offset)}▶${source.slice(offset, end)}`.replaceAll(/\s+/g, ' ').trim();
  return `${lines.length}:${column} of \`${start > 0 ? '…' : ''}${excerpt.toWellFormed()}${end < source.length ? '…' : ''}\``;
}
