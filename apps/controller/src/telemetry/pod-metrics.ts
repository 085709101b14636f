import { owningWorkflow, type Pod, type Workflow } from '@tiphys/core';
import type { PodLoss } from '@tiphys/engine';
import type { Change } from '@tiphys/kube';
import type { Family, Metrics } from '@tiphys/telemetry';

/** What the watch of step pods shows. */
export class PodMetrics {
  readonly #entered: Family;
  readonly #pending: Family;
  readonly #missing: Family;
  readonly #restarts: Family;

  /** `list` gives nothing while this replica has no share. */
  constructor(metrics: Metrics, list: () => { pods: Pod[]; workflows: Workflow[] } | undefined) {
    this.#entered = metrics.counter('pods_total_count', 'Step pods that have entered each phase.');
    this.#pending = metrics.counter('pod_pending_count', 'Step pods that began to wait, by reason.');
    this.#missing = metrics.counter('pod_missing', 'Step pods that vanished before their step ended.');
    this.#restarts = metrics.counter('pod_restarts_total', 'Step pods made again after their node failed them.');
    metrics.gauge('pods_gauge', 'Step pods that are pending or running.', (gauge) => {
      const { pods } = list() ?? {};
      for (const phase of pods ? ['Pending', 'Running'] : []) {
        gauge.add({ phase }, pods?.filter((pod) => phaseOf(pod) === phase).length);
      }
    });
    metrics.gauge('workflow_condition', 'Workflows with and without a running pod.', (gauge) => {
      const { pods, workflows } = list() ?? {};
      if (!pods || !workflows) return;
      const owners = new Set(pods.filter((pod) => phaseOf(pod) === 'Running').map((pod) => owningWorkflow(pod)?.uid));
      const withPod = workflows.filter(({ metadata }) => owners.has(metadata.uid)).length;
      gauge.add({ type: 'PodRunning', status: 'True' }, withPod);
      gauge.add({ type: 'PodRunning', status: 'False' }, workflows.length - withPod);
    });
  }

  changed({ object, old }: Change<Pod>): void {
    const { namespace = '' } = object.metadata;
    const phase = phaseOf(object);
    if (phase !== (old && phaseOf(old))) this.#entered.add({ phase, namespace });
    const reason = pendingReason(object);
    if (reason && reason !== (old && pendingReason(old))) this.#pending.add({ reason, namespace });
  }

  lost(namespace: string, loss: PodLoss): void {
    if (loss.kind === 'missing') {
      return this.#missing.add({ node_phase: loss.nodePhase, recently_started: String(loss.ageMs < 10_000) });
    }
    const [reason = ''] = loss.message.split(':');
    const [condition = ''] = /\b(?:Disk|Memory|PID)Pressure\b/.exec(loss.message) ?? [];
    this.#restarts.add({ reason, condition, namespace });
  }
}

/** A step ends with its containers, and its pod may leave the watch before the phase says so. */
function phaseOf({ status }: Pod): string {
  const { phase = 'Pending', containerStatuses = [] } = status ?? {};
  const codes = containerStatuses.map(({ state }) => state?.terminated?.exitCode);
  if (phase === 'Succeeded' || phase === 'Failed' || codes.length === 0 || codes.includes(undefined)) return phase;
  return codes.every((code) => code === 0) ? 'Succeeded' : 'Failed';
}

function pendingReason({ status }: Pod): string | undefined {
  if (status?.phase !== 'Pending') return undefined;
  const containers = [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])];
  const reasons = [
    status.conditions?.find(({ type }) => type === 'PodScheduled')?.reason,
    ...containers.map(({ state }) => state?.waiting?.reason),
  ];
  return reasons.find((reason) => reason && reason !== 'PodInitializing');
}
