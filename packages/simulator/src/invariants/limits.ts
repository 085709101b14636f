import { annotations, isFinished, type Synchronization, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { allNodesOf } from '../cluster/chunks.ts';
import type { Execution } from '../cluster/ledger.ts';
import { namespace, planOf, semaphores } from '../scenario/plan.ts';
import type { Simulation } from '../simulation.ts';
import { isAwaited, isBusy, isByController, isResetByClient, pathOf, runningWorkflowOf } from './facts.ts';

interface Holding {
  lock: string;
  holder: string;
}

/**
 * Parallelism, mutex and semaphore limits hold, and no lock outlives its holder. Two controllers that act at once each
 * grant from their own table, so what they grant meanwhile is held to the limits only within each workflow.
 */
export function checkLimits(simulation: Simulation): void {
  const { server, ledger, scenario, twoLeaders } = simulation;
  const limit = (what: string, most: number | undefined, users: readonly string[]): void => {
    if (users.length > (most ?? Infinity))
      simulation.violate('limits', `${what} allows ${most}, but is used by ${users.join(', ')}`);
  };

  ledger.onStart((execution) => {
    const workflow = runningWorkflowOf(simulation, execution);
    if (!workflow || !isAwaited(simulation, execution)) return;
    const { plan, nodeName, template } = execution;
    const busy = [execution, ...ledger.of(workflow.metadata.uid).filter((other) => isBusy(simulation, other))];
    limit(
      "the workflow's parallelism",
      workflow.spec.parallelism,
      busy.map((each) => each.nodeName),
    );
    for (const [depth, { holder, step }] of pathOf(nodeName).entries()) {
      const members = busy
        .flatMap((each) => pathOf(each.nodeName)[depth] ?? [])
        .filter((each) => each.holder === holder);
      limit(`the parallelism of ${holder}`, plan.steps.get(step)?.parallelism, [
        ...new Set(members.map(({ member }) => member)),
      ]);
    }

    const locksOf = (each: Execution): string[] => lockNames(each.plan.templates.get(each.template)?.synchronization);
    for (const lock of lockNames(plan.templates.get(template)?.synchronization)) {
      const others = ledger.executions.filter((other) => isBusy(simulation, other) && locksOf(other).includes(lock));
      // Whether so many could be granted was checked when they were stored.
      const isOverGranted = holdersOf(lock, server.all(resources.workflows)).length > limitOf(lock);
      const isShared = isOverGranted || twoLeaders.includes(execution.startedAt);
      const rivals = others.filter((other) => other.plan === plan || !isShared);
      limit(
        lock,
        limitOf(lock),
        [execution, ...rivals].map((each) => each.nodeName),
      );
    }
  });

  server.onWrite(resources.workflows, (write) => {
    const { before, after, at } = write;
    // A write that only notes a sent notification leaves a client's reset as it is.
    if (!after || !isByController(write) || isResetByClient(after)) return;
    const fault = mismatchIn(simulation, after);
    if (fault) simulation.violate('limits', fault);
    const workflows = twoLeaders.includes(at) ? [after] : server.all(resources.workflows);
    for (const { lock, holder } of holdingsOf(after)) {
      const isGranted = !before || !holdersOf(lock, [before]).includes(holder);
      if (isGranted) limit(lock, limitOf(lock), holdersOf(lock, workflows));
    }
    if (before?.status?.phase === 'Running' || after.status?.phase !== 'Running' || after.spec.shutdown) return;
    // One that is stopped while it waits runs its exit handler without a place.
    const running = workflows.filter(({ status, spec }) => status?.phase === 'Running' && !spec.shutdown);
    limit(
      "the controller's parallelism",
      scenario.config.parallelism,
      running.map(({ metadata }) => metadata.name ?? ''),
    );
  });
}

/** A lock is held by whatever runs under it, and by nothing that has ended. */
function mismatchIn({ scenario }: Simulation, workflow: Workflow): string | undefined {
  const { metadata, spec, status } = workflow;
  const holdings = holdingsOf(workflow);
  const nodes = allNodesOf(status);
  for (const { lock, holder } of holdings) {
    const nodeId = holder.split('/')[2];
    const phase = nodeId ? (nodes[nodeId]?.phase ?? 'Error') : status?.phase;
    // A superseded step keeps its locks until it has ceased.
    const isStopping = metadata.annotations?.[annotations.repair]?.includes('"stopping":true');
    if ((isFinished(phase) && !isStopping) || isFinished(status?.phase))
      return `${holder} has ended, and still holds ${lock}`;
  }

  const own = `${namespace}/${metadata.name}`;
  const lacks = (holder: string, synchronization: Synchronization | undefined): boolean =>
    lockNames(synchronization).some((name) => !holdings.some((each) => each.lock === name && each.holder === holder));
  if (status?.phase === 'Running' && !spec.shutdown && lacks(own, spec.synchronization))
    return `${own} runs without its lock`;
  const { templates } = planOf(scenario, metadata.name);
  const unlocked = Object.values(nodes).find(
    ({ id, phase, nodeFlag, templateName = '', type }) =>
      phase === 'Running' &&
      !nodeFlag?.retried &&
      type !== 'TaskGroup' &&
      type !== 'Container' &&
      lacks(`${own}/${id}`, templates.get(templateName)?.synchronization),
  );
  return unlocked && `${unlocked.name} runs without its lock`;
}

function holdersOf(lock: string, workflows: readonly Workflow[]): string[] {
  return workflows.flatMap(holdingsOf).flatMap((each) => (each.lock === lock ? each.holder : []));
}

function holdingsOf({ status }: Workflow): Holding[] {
  const { mutex, semaphore } = status?.synchronization ?? {};
  return [
    ...(mutex?.holding ?? []).map(({ mutex: lock = '', holder = '' }) => ({ lock, holder })),
    ...(semaphore?.holding ?? []).flatMap(({ semaphore: lock = '', holders = [] }) =>
      holders.map((holder) => ({ lock, holder })),
    ),
  ];
}

function lockNames({ mutexes = [], semaphores: counted = [] }: Synchronization = {}): string[] {
  return [
    ...mutexes.map(({ name }) => `${namespace}/Mutex/${name}`),
    ...counted.map(({ configMapKeyRef }) => `${namespace}/ConfigMap/${semaphores.configMap}/${configMapKeyRef?.key}`),
  ];
}

function limitOf(lock: string): number {
  return lock.includes('/Mutex/') ? 1 : semaphores.limit;
}
