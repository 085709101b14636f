import { spend } from '../budget.ts';
import { type Datum, typeName } from '../data/datum.ts';
import { Fault } from '../errors.ts';
import { bool, type Builtin, checkArity } from '../functions/define.ts';
import { callMethod } from '../functions/methods.ts';
import { PREDICATE_FUNCTIONS, type PredicateFunction } from '../functions/predicates.ts';
import type { Environment } from '../variables.ts';
import { keyOf, member, slice } from './access.ts';
import { Namespace } from './namespace.ts';
import { applyBinary, applyUnary } from './operators.ts';
import type { Node, NodeOf } from './syntax.ts';

interface Local {
  readonly name: string;
  readonly value: Datum;
  readonly outer: Local | undefined;
}

/** A variable that does not exist under a prefix that does. It is nil, but an error can name it. */
class Missing {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }
}

/** What a `?.` that met nil hands along the rest of its chain. */
const CUT_SHORT = Symbol('cut short');

type Place = Datum | Namespace | Missing | typeof CUT_SHORT;

/** One evaluation of one expression. */
export class Interpreter {
  /** Where an error thrown now would point. */
  at = 0;
  readonly #env: Environment;
  readonly #functionNamed: (name: string) => Builtin;
  readonly #root: Namespace;
  #locals: Local | undefined;

  constructor(env: Environment, functionNamed: (name: string) => Builtin) {
    this.#env = env;
    this.#functionNamed = functionNamed;
    this.#root = new Namespace(env.variables);
  }

  value(node: Node): Datum {
    const place = this.#place(node);
    this.at = node.at;
    return settle(place);
  }

  /** Like `value`, but a path through the variables stays lazy. */
  #place(node: Node): Place {
    this.at = node.at;
    spend(1);
    switch (node.kind) {
      case 'literal':
        return node.value;
      case 'variable':
        return this.#variable(node.name);
      case 'local':
        return this.#local(node.name);
      case 'list':
        return node.items.map((item) => this.value(item));
      case 'map':
        return new Map(node.entries.map(([key, value]) => [keyOf(this.value(key)), this.value(value)]));
      case 'member':
      case 'method':
      case 'slice':
        return this.#access(node);
      case 'chain': {
        const place = this.#place(node.body);
        return place === CUT_SHORT ? null : place;
      }
      case 'call':
        return this.#call(node);
      case 'unary':
        return applyUnary(node.operator, this.#operand(node.operand, node));
      case 'binary':
        return this.#binary(node);
      case 'conditional':
        return this.#conditional(node);
      case 'let':
        return this.#within({ name: node.name, value: this.value(node.value), outer: this.#locals }, node.body);
      case 'sequence':
        return node.items.reduce<Datum>((_, item) => this.value(item), null);
    }
  }

  /** Evaluates a part of `parent`, and points errors at `parent` again. */
  #operand(node: Node, parent: Node): Datum {
    const value = this.value(node);
    this.at = parent.at;
    return value;
  }

  #variable(name: string): Place {
    const found = name === '$env' ? this.#root : this.#root.get(name);
    if (found === undefined) throw new Fault(`unknown name ${name}`, name);
    return found;
  }

  #local(name: string): Datum {
    for (let local = this.#locals; local; local = local.outer) {
      if (local.name === name) return local.value;
      spend(0.25);
    }
    throw new Fault(`${name} has no value here`);
  }

  #within(locals: Local, body: Node): Datum {
    const outer = this.#locals;
    this.#locals = locals;
    const value = this.value(body);
    this.#locals = outer;
    return value;
  }

  #access(node: NodeOf<'member' | 'method' | 'slice'>): Place {
    const target = this.#place(node.target);
    const isNil = target === null || target instanceof Missing;
    if (target === CUT_SHORT || (isNil && node.kind !== 'slice' && node.optional)) return CUT_SHORT;
    if (target instanceof Missing) throw new Fault(`unknown name ${target.name}`, target.name);
    const operand = (part: Node): Datum => this.#operand(part, node);
    this.at = node.at;
    if (node.kind === 'slice')
      return slice(settle(target), node.from && operand(node.from), node.to && operand(node.to));
    if (node.kind === 'method') return callMethod(settle(target), node.name, node.args.map(operand), this.#env);
    const key = operand(node.key);
    if (!(target instanceof Namespace)) return member(target, key);
    const found = target.get(keyOf(key));
    return found === undefined ? new Missing(target.prefix + keyOf(key)) : found;
  }

  #conditional({ test, whenTrue, whenFalse }: NodeOf<'conditional'>): Place {
    const value = this.value(test);
    // `a ?: b` shares one node between the test and the first branch.
    if (bool.convert(value)) return whenTrue === test ? value : this.#place(whenTrue);
    return this.#place(whenFalse);
  }

  #binary(node: NodeOf<'binary'>): Datum {
    const { operator } = node;
    const left = this.value(node.left);
    if (operator === '??') return left ?? this.value(node.right);
    if (operator === '&&') return bool.convert(left) && this.value(node.right);
    if (operator === '||') return bool.convert(left) || this.value(node.right);
    const right = this.#place(node.right);
    this.at = node.at;
    if (operator === 'in' && right instanceof Namespace) return right.get(keyOf(left)) !== undefined;
    return applyBinary(operator, left, settle(right));
  }

  #call(node: NodeOf<'call'>): Datum {
    const withPredicate = PREDICATE_FUNCTIONS.get(node.name);
    if (withPredicate) return this.#iterate(node, withPredicate);
    const builtin = this.#functionNamed(node.name);
    checkArity(node.name, builtin, node.args.length);
    const args = node.args.map((arg) => this.#operand(arg, node));
    return builtin.call(args, this.#env);
  }

  #iterate(node: NodeOf<'call'>, iteration: PredicateFunction): Datum {
    checkArity(node.name, iteration, node.args.length);
    const [subject, body, extra] = node.args;
    const items = subject ? this.#operand(subject, node) : null;
    if (!Array.isArray(items)) throw new Fault(`${node.name} takes an array, not ${typeName(items)}`);
    const predicate = (item: Datum, index: number, accumulator?: Datum): Datum => {
      if (!body) return item;
      let outer: Local = { name: '#index', value: BigInt(index), outer: this.#locals };
      if (accumulator !== undefined) outer = { name: '#acc', value: accumulator, outer };
      return this.#within({ name: '#', value: item, outer }, body);
    };
    spend(items.length);
    return iteration.run(items, predicate, extra && this.#operand(extra, node));
  }
}

function settle(place: Place): Datum {
  if (place instanceof Namespace) return place.toDict();
  return place instanceof Missing || place === CUT_SHORT ? null : place;
}
