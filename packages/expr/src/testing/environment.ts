import { type Environment, evaluate, ExpressionError, type Value, variablesOf } from '../index.ts';

export const NOW = Date.UTC(2031, 6, 4, 12);

export function environmentOf(variables: Record<string, Value> = {}): Environment {
  return { variables: variablesOf(variables), now: () => NOW, random: () => 0.5, budget: undefined };
}

export function valueOf(source: string, variables?: Record<string, Value>): Value {
  return evaluate(source, environmentOf(variables));
}

export function errorOf(work: () => unknown): ExpressionError {
  try {
    work();
  } catch (error) {
    if (error instanceof ExpressionError) return error;
    throw error;
  }
  throw new Error('expected an ExpressionError');
}
