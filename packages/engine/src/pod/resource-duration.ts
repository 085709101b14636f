import { own, parseTime, type Pod } from '@tiphys/core';
import { statusesOf } from './container-states.ts';

const defaults = { cpu: '100m', memory: '100Mi' };
const baseAmounts: Record<string, number> = {
  memory: 100 * 2 ** 20,
  storage: 10 * 2 ** 30,
  'ephemeral-storage': 10 * 2 ** 30,
};
const multipliers = new Map([
  ...Object.entries({ n: 1e-9, u: 1e-6, m: 1e-3, k: 1e3, M: 1e6, G: 1e9, T: 1e12, P: 1e15, E: 1e18 }),
  ...['Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'].map((suffix, index) => [suffix, 1024 ** (index + 1)] as const),
]);

/** For each resource, the seconds that the containers ran times the share of its base amount that they asked for. */
export function resourcesDuration(pod: Pod): Record<string, number> {
  const statuses = statusesOf(pod);
  const totals = new Map<string, number>();
  for (const { name, resources } of [...(pod.spec?.initContainers ?? []), ...(pod.spec?.containers ?? [])]) {
    const { startedAt, finishedAt } = statuses.get(name)?.state?.terminated ?? {};
    const [start, end] = [parseTime(startedAt), parseTime(finishedAt)];
    // A container that never started is reported as having started at the epoch.
    const seconds = start && end ? Math.max(0, end - start) / 1000 : 0;
    for (const [resource, quantity] of Object.entries({ ...defaults, ...resources?.limits, ...resources?.requests })) {
      const share = (seconds * amountOf(quantity)) / (own(baseAmounts, resource) ?? 1);
      totals.set(resource, (totals.get(resource) ?? 0) + Math.floor(share + 1e-9));
    }
  }
  return Object.fromEntries(totals);
}

function amountOf(quantity: string): number {
  const suffix = /[a-zA-Z]{0,2}$/.exec(quantity)?.[0] ?? '';
  return Number(quantity.slice(0, quantity.length - suffix.length)) * (multipliers.get(suffix) ?? 1) || 0;
}
