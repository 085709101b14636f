import { agentSettingsOf, type Pod } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import type { Simulation } from '../simulation.ts';
import { AgentWorkload } from './agent-workload.ts';
import { PodRun, type Workload } from './pod-run.ts';
import { StepWorkload } from './step-workload.ts';
import { WorkerWorkload, workerSettingsOf } from './worker-workload.ts';

/** Runs every pod that is created. */
export class Kubelet {
  readonly #simulation: Simulation;
  readonly #runs = new Map<string | undefined, PodRun>();

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    simulation.server.onWrite(resources.pods, ({ by, before, after, object: pod }) => {
      const { uid } = pod.metadata;
      if (!before) this.#runs.set(uid, new PodRun(simulation, pod, this.#workloadOf(pod)));
      else if (by !== 'kubelet') this.#runs.get(uid)?.see(after);
      if (!after) this.#runs.delete(uid);
    });
    simulation.server.onWrite(resources.workflowTaskSets, ({ at }) => {
      const isStray = simulation.call.isAbandoned || simulation.twoLeaders.includes(at);
      for (const each of simulation.ledger.executions) if (each.kind === 'warm') each.isStray ??= isStray;
    });
  }

  get runs(): PodRun[] {
    return [...this.#runs.values()];
  }

  #workloadOf(pod: Pod): Workload {
    const { ledger, call, twoLeaders } = this.#simulation;
    const execution = ledger.ofPod(pod);
    if (execution) {
      execution.isStray = call.isAbandoned || twoLeaders.includes(execution.startedAt);
      return new StepWorkload(this.#simulation, execution);
    }
    const worker = workerSettingsOf(pod);
    if (worker) return new WorkerWorkload(this.#simulation, worker);
    const settings = agentSettingsOf(pod);
    if (!settings) throw new Error(`pod ${pod.metadata.name} is no step's, worker's or agent's`);
    return new AgentWorkload(this.#simulation, settings);
  }
}
