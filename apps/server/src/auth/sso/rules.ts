import { argoKey, type ServiceAccount } from '@tiphys/core';
import { evaluateCondition, variablesOf } from '@tiphys/expr';
import type { Account } from '../accounts.ts';
import type { Claims } from './provider.ts';

export interface Match extends Account {
  precedence: number;
}

/** The account of the highest precedence whose rule holds for the user. A rule that cannot be evaluated matches nobody. */
export function bestAccount(accounts: readonly ServiceAccount[], claims: Claims): Match | undefined {
  const variables = variablesOf({ name: '', email: '', preferred_username: '', ...claims, iss: 'argo-server' });
  const holds = (rule: string | undefined): boolean => {
    try {
      return (
        rule !== undefined &&
        evaluateCondition(rule, { variables, now: Date.now, random: Math.random, budget: undefined })
      );
    } catch {
      return false;
    }
  };
  const matches = accounts.flatMap(({ metadata: { name = '', namespace = '', annotations } }) =>
    holds(annotations?.[argoKey('rbac-rule')])
      ? [{ name, namespace, precedence: Number(annotations?.[argoKey('rbac-rule-precedence')]) || 0 }]
      : [],
  );
  return matches.sort((a, b) => b.precedence - a.precedence || a.name.localeCompare(b.name))[0];
}
