import { onTestFinished, vi } from 'vitest';
import { ExpressionBudget } from '../budget.ts';

/** Gives the units that all budgets have been charged since this call. */
export function countWork(): () => number {
  const charge = vi.spyOn(ExpressionBudget.prototype, 'charge');
  onTestFinished(() => charge.mockRestore());
  return () => charge.mock.calls.reduce((sum, [units]) => sum + units, 0);
}
