function byOperator(levels: [precedence: number, operators: string][]): ReadonlyMap<string, number> {
  return new Map(levels.flatMap(([level, operators]) => operators.split(' ').map((operator) => [operator, level])));
}

export const BINARY = byOperator([
  [0, '|'],
  [10, 'or ||'],
  [15, 'and &&'],
  [20, '== != < > <= >= in matches contains startsWith endsWith'],
  [25, '..'],
  [30, '+ -'],
  [60, '* / %'],
  [100, '** ^'],
  [500, '??'],
]);

export const UNARY = byOperator([
  [50, 'not !'],
  [90, '+ -'],
]);

export const RIGHT_ASSOCIATIVE = new Set(['**', '^']);
/** Those that may follow `not`, as in `a not in b`. */
export const NEGATABLE = new Set(['in', 'matches', 'contains', 'startsWith', 'endsWith']);
/** Those that chain: `a < b < c` is `a < b && b < c`. */
export const ORDERING = new Set(['<', '>', '<=', '>=']);
export const SYNONYMS = new Map(Object.entries({ or: '||', and: '&&', not: '!', '^': '**' }));
