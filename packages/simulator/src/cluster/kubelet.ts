import { agentSettingsOf, type Pod } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import type { World } from '../world.ts';
import { AgentWorkload } from './agent-workload.ts';
import { PodRun, type Workload } from './pod-run.ts';
import { StepWorkload } from './step-workload.ts';

/** Runs every pod that is created. */
export class Kubelet {
  readonly #world: World;
  readonly #runs = new Map<string | undefined, PodRun>();

  constructor(world: World) {
    this.#world = world;
    world.server.onWrite(resources.pods, ({ by, before, after, object: pod }) => {
      const { uid } = pod.metadata;
      if (!before) this.#runs.set(uid, new PodRun(world, pod, this.#workloadOf(pod)));
      else if (by !== 'kubelet') this.#runs.get(uid)?.see(after);
      if (!after) this.#runs.delete(uid);
    });
  }

  get runs(): PodRun[] {
    return [...this.#runs.values()];
  }

  #workloadOf(pod: Pod): Workload {
    const { ledger, call, twoLeaders } = this.#world;
    const execution = ledger.ofPod(pod);
    if (execution) {
      execution.isStray = call.isAbandoned || twoLeaders.includes(execution.startedAt);
      return new StepWorkload(this.#world, execution);
    }
    const settings = agentSettingsOf(pod);
    if (!settings) throw new Error(`pod ${pod.metadata.name} is neither a step's nor an agent's`);
    return new AgentWorkload(this.#world, settings);
  }
}
