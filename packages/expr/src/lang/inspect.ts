import { located } from '../errors.ts';
import { checkArity } from '../functions/define.ts';
import { builtinNamed, functionNamed } from '../functions/library.ts';
import { PREDICATE_FUNCTIONS } from '../functions/predicates.ts';
import type { EvaluateOptions } from './evaluate.ts';
import { parseExpression } from './parser.ts';
import { childrenOf, type Node } from './syntax.ts';

export interface Reference {
  /** The dotted name. In an expression it goes as far as the keys are constant: `tasks[x].id` gives `tasks`. */
  readonly name: string;
  readonly offset: number;
  /** In an expression a name may stand for the map of all the names under it. */
  readonly inExpression: boolean;
  /** The expression allows for its being missing, or may not get as far as reading it. */
  readonly optional: boolean;
}

const NIL_HANDLERS = new Set(['sprig.default', 'sprig.coalesce', 'sprig.empty', 'sprig.ternary', 'sprig.dig']);

/** The variables that an expression mentions, in order. Throws `ExpressionError` if it does not parse. */
export function expressionReferences(source: string): Reference[] {
  const references: Reference[] = [];
  walk(parseExpression(source), (node, optional) => {
    const path = constantPath(node);
    if (!path) return true;
    const name = path.keys.join('.').replace(/^\$env(\.|$)/, '');
    references.push({ name, offset: path.offset, inExpression: true, optional });
    return false;
  });
  return references;
}

/** Throws `ExpressionError` unless the expression parses and calls only functions that exist, as they can be called. */
export function checkExpression(source: string, options?: EvaluateOptions): void {
  const lookUp = options?.helpers === false ? builtinNamed : functionNamed;
  walk(parseExpression(source), (node) => {
    if (node.kind !== 'call') return true;
    try {
      checkArity(node.name, PREDICATE_FUNCTIONS.get(node.name) ?? lookUp(node.name), node.args.length);
    } catch (error) {
      throw located(error, source, node.at);
    }
    return true;
  });
}

/** Visits each node once, though `a < b < c` and `a ?: b` share some. `visit` says whether to go on inside. */
function walk(root: Node, visit: (node: Node, optional: boolean) => boolean): void {
  const seen = new Set<Node>();
  const pending = [{ node: root, optional: false }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, optional } = next;
    if (seen.has(node)) continue;
    seen.add(node);
    if (!visit(node, optional)) continue;
    for (const child of childrenOf(node).toReversed()) {
      pending.push({ node: child, optional: optional || allowsForMissing(node, child) });
    }
  }
}

function allowsForMissing(node: Node, child: Node): boolean {
  if (node.kind === 'conditional') return child !== node.test;
  if (node.kind === 'call') return NIL_HANDLERS.has(node.name);
  if (node.kind !== 'binary') return node.kind === 'chain';
  if (node.operator === '??') return child === node.left;
  if (node.operator === '&&' || node.operator === '||') return child === node.right;
  return [node.left, node.right].some((side) => side.kind === 'literal' && side.value === null);
}

function constantPath(node: Node): { keys: string[]; offset: number } | undefined {
  const keys: string[] = [];
  let step = node;
  while (step.kind === 'member' && step.key.kind === 'literal' && typeof step.key.value === 'string') {
    keys.unshift(step.key.value);
    step = step.target;
  }
  return step.kind === 'variable' ? { keys: [step.name, ...keys], offset: step.at } : undefined;
}
