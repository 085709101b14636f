import { labels, type Pod } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { queueIn, reportIn, stepKey, type WorkerTaskSet } from '@tiphys/step-protocol/workers';
import type { Write } from '../api/server.ts';
import type { Controllers } from '../cluster/controllers.ts';
import type { Kubelet } from '../cluster/kubelet.ts';
import { workerSettingsOf } from '../cluster/worker-workload.ts';
import { userActions, type Owner } from '../people/owner.ts';
import type { Simulation } from '../simulation.ts';

/** The grace period, and the time that a kubelet is given beyond it. */
const unseenEndMs = 45_000;

export interface Targets {
  controllers: Controllers;
  kubelet: Kubelet;
  owners: readonly Owner[];
}

/** Plans a few single events, each to come right after one of the first `writes` writes. */
export function planIncidents(simulation: Simulation, targets: Targets, writes: number): void {
  const { random, server, timeline, injector } = simulation;
  const userAction = (): void => random.pick(targets.owners)?.actOn(random.pick(userActions));
  const crash = (): void => targets.controllers.crash();
  const outage = ({ resource }: Write): void => {
    simulation.note?.('API server', `FAULT: refuses writes to ${resource.plural} for a while`);
    injector.beginOutage(resource, random.pick([500, 3000]));
  };
  const choices: ((trigger: Write) => void)[] = [
    outage,
    outage,
    userAction,
    userAction,
    userAction,
    userAction,
    crash,
    crash,
    () => targets.controllers.depose(),
    ...(simulation.scenario.replicas ? changesOfReplicas(targets.controllers) : []),
    () => deletePod(simulation, targets),
    () => evictPod(simulation, targets),
    () => overwriteReport(simulation),
  ];
  const planned = Array.from({ length: random.pick([0, 1, 1, 2, 2, 3]) }, () => ({
    version: server.version + random.between(2, writes),
    incident: random.pick(choices),
  }));
  server.onEveryWrite((write) => {
    for (const { version, incident } of planned) {
      if (version === write.version && incident)
        timeline.after(injector.disturbFor(random.pick([0, 0, 3, 60])), () => incident(write));
    }
  });
}

function changesOfReplicas(controllers: Controllers): (() => void)[] {
  const changes = [
    () => controllers.add(),
    () => controllers.shutDown(),
    () => controllers.pause(),
    () => controllers.crash(),
  ];
  return [...changes, ...changes];
}

function deletePod({ random, server, ledger, injector }: Simulation, { kubelet, owners }: Targets): void {
  const run = random.pick(kubelet.runs);
  if (!run) return;
  const { pod } = run;
  const execution = ledger.ofPod(pod);
  if (execution) execution.wasRobbed = true;
  harmIfWorker(ledger, pod);
  // Losing an agent must change nothing.
  for (const owner of owners) owner.wasDiverted ||= owner.plan === execution?.plan;
  const how = random.pick(['plainly', 'for a taint', 'by force']);
  // A worker has no finalizer, so its kubelet can no longer say when the step has ended.
  injector.disturbFor(how === 'by force' && workerSettingsOf(pod) ? unseenEndMs : 2000);
  if (how === 'for a taint') run.markTainted();
  server.delete('vandal', resources.pods, pod.metadata, { gracePeriodSeconds: how === 'by force' ? 0 : undefined });
}

/** A step's pod that is evicted before it has started is made again, so this must change nothing either. */
function evictPod({ random, ledger }: Simulation, { kubelet }: Targets): void {
  const run = random.pick(kubelet.runs.filter(({ isPending, pod }) => isPending || workerSettingsOf(pod)));
  if (run && !run.isPending) harmIfWorker(ledger, run.pod);
  run?.evict();
}

function harmIfWorker(ledger: Simulation['ledger'], pod: Pod): void {
  const worker = workerSettingsOf(pod);
  if (worker) ledger.harm(worker.name, worker.workflow);
}

/** A step claims, with the worker's account, that all that its worker was given has succeeded. */
function overwriteReport({ random, server, ledger }: Simulation): void {
  const taskSets = server.all(resources.workflowTaskSets) as WorkerTaskSet[];
  const victim = random.pick(
    taskSets.filter((each) => each.metadata.labels?.[labels.component] && reportIn(each)?.isClosed === false),
  );
  if (!victim) return;
  ledger.overwritten.add(victim.metadata.name ?? '');
  const end = { finishedAt: 0, report: { exits: [{ container: 'main', code: 0, ending: 'ran' }] } };
  const steps = taskSets
    .flatMap((each) => queueIn(each).steps)
    .map((step) => [stepKey(step), { startedAt: 0, end }] as const);
  const message = JSON.stringify({ ...reportIn(victim), steps: Object.fromEntries(steps) });
  const body = { status: { nodes: { [victim.metadata.name ?? '']: { message } } } };
  server.patch('vandal', resources.workflowTaskSets, victim.metadata, { type: 'merge', body }, 'status');
}
