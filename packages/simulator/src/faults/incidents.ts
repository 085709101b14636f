import { resources } from '@tiphys/kube';
import type { Write } from '../api/server.ts';
import type { Controllers } from '../cluster/controllers.ts';
import type { Kubelet } from '../cluster/kubelet.ts';
import { userActions, type Owner } from '../people/owner.ts';
import type { Simulation } from '../simulation.ts';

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
    () => deletePod(simulation, targets),
    () => evictPod(simulation, targets),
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

function deletePod({ random, server, ledger, injector }: Simulation, { kubelet, owners }: Targets): void {
  const run = random.pick(kubelet.runs);
  if (!run) return;
  const { pod } = run;
  const execution = ledger.ofPod(pod);
  if (execution) execution.wasRobbed = true;
  // Losing an agent must change nothing.
  for (const owner of owners) owner.wasDiverted ||= owner.plan === execution?.plan;
  injector.disturbFor(2000);
  const how = random.pick(['plainly', 'for a taint', 'by force']);
  if (how === 'for a taint') run.markTainted();
  server.delete('vandal', resources.pods, pod.metadata, { gracePeriodSeconds: how === 'by force' ? 0 : undefined });
}

/** A pod that is evicted before it has started is made again, so this must change nothing either. */
function evictPod({ random }: Simulation, { kubelet }: Targets): void {
  random.pick(kubelet.runs.filter(({ isPending }) => isPending))?.evict();
}
