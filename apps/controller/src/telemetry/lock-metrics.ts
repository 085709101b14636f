import { decode, isFinished, workflowStatusSchema, type Workflow } from '@tiphys/core';
import type { Change } from '@tiphys/kube';
import type { Family, Labels, Metrics } from '@tiphys/telemetry';

/** One holder's hold on a lock or, without a holder, the workflow's wait for it. */
interface Claim {
  type: 'mutex' | 'semaphore';
  lock: string;
  holder?: string;
}

/** Locks as the stored statuses show them. A grant is stored before it is used, so none is missed. */
export class LockMetrics {
  readonly #taken: Family;

  constructor(metrics: Metrics, list: () => Workflow[] | undefined) {
    this.#taken = metrics.counter('locks_taken_total', 'Locks that were granted.');
    const count = (isHeld: boolean) => (gauge: Family) => {
      for (const claim of list()?.flatMap(claimsOf) ?? []) {
        gauge.add(labelsOf(claim), Number(Boolean(claim.holder) === isHeld));
      }
    };
    metrics.gauge('locks_held', 'Holders of each lock.', count(true));
    metrics.gauge('locks_pending', 'Workflows that wait for each lock.', count(false));
  }

  changed({ type, object, old }: Change<Workflow>): void {
    if (type === 'deleted' || !object.status?.synchronization) return;
    const before = new Set(old && claimsOf(old).map((claim) => JSON.stringify(claim)));
    for (const claim of claimsOf(object)) {
      if (claim.holder && !before.has(JSON.stringify(claim))) this.#taken.add(labelsOf(claim));
    }
  }
}

function claimsOf({ status }: Workflow): Claim[] {
  if (!status?.synchronization || isFinished(status.phase)) return [];
  // Whoever can create a workflow can write anything here.
  const { value, problems } = decode(workflowStatusSchema, { synchronization: status.synchronization });
  if (problems.length > 0) return [];
  const { mutex, semaphore } = value.synchronization ?? {};
  return [
    ...(mutex?.holding ?? []).map(({ mutex: lock = '', holder }): Claim => ({ type: 'mutex', lock, holder })),
    ...(mutex?.waiting ?? []).map(({ mutex: lock = '' }): Claim => ({ type: 'mutex', lock })),
    ...(semaphore?.holding ?? []).flatMap(({ semaphore: lock = '', holders = [] }) =>
      holders.map((holder): Claim => ({ type: 'semaphore', lock, holder })),
    ),
    ...(semaphore?.waiting ?? []).map(({ semaphore: lock = '' }): Claim => ({ type: 'semaphore', lock })),
  ];
}

function labelsOf({ type, lock }: Claim): Labels {
  const [namespace = '', kind, ...name] = lock.slice(0, 512).toWellFormed().split('/');
  return { type, storage: kind === 'Database' ? 'database' : 'configmap', lock_name: name.join('/'), namespace };
}
