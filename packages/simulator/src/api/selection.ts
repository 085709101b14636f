import { matchesTerms, parseFieldSelector, parseLabelSelector, type KubernetesObject } from '@tiphys/core';
import type { Selection } from '@tiphys/kube';

export type Matcher = (object: KubernetesObject) => boolean;

export function matcherOf({ namespace, labelSelector, fieldSelector }: Selection): Matcher {
  const labelTerms = labelSelector ? parseLabelSelector(labelSelector) : [];
  const nameTerms = fieldSelector ? parseFieldSelector(fieldSelector) : [];
  if (nameTerms.some(({ field }) => field !== 'metadata.name')) {
    throw new Error(`the simulated API server selects by no field but metadata.name: ${fieldSelector}`);
  }
  return ({ metadata }) =>
    (!namespace || metadata.namespace === namespace) &&
    nameTerms.every(({ value, negated }) => (metadata.name === value) !== negated) &&
    matchesTerms(labelTerms, (key) => metadata.labels?.[key]);
}
