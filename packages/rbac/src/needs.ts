import type { StandIns } from '@tiphys/plan';
import type { KnownKind } from './known-kinds.ts';

/** A right that one step needs. */
export interface Need {
  step: string;
  /** What the step does, such as `creates a Job`. */
  reason: string;
  account: string;
  /** Another namespace than the workflow's own. */
  namespace?: string;
  isClusterWide?: boolean;
  group: string;
  resource: string;
  verbs: readonly string[];
  /** The one object for which the verbs are needed. */
  name?: string;
}

/** Collects the rights of one step, and what cannot be known about them. */
export interface Findings {
  readonly standIns: StandIns;
  readonly kinds: readonly KnownKind[];
  /** The workflow's own, which may be a stand-in. */
  readonly namespace: string;
  readonly need: (need: Omit<Need, 'step'>) => void;
  readonly doubt: (text: string) => void;
}

/** Says so, if part of what a right depends on is unknown. */
export function isInDoubt({ standIns, doubt }: Findings, what: string, value: unknown, consequence: string): boolean {
  const needs = standIns.needsOf(value);
  if (needs.length > 0)
    doubt(`${what} comes from ${needs.map((need) => `{{${need}}}`).join(' and ')}, so ${consequence}.`);
  return needs.length > 0;
}
