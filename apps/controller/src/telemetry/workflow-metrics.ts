import { isFinished, labels, parseTime, type Workflow } from '@tiphys/core';
import type { Change } from '@tiphys/kube';
import type { Family, Labels, Metrics } from '@tiphys/telemetry';

const phases = ['Pending', 'Running', 'Succeeded', 'Failed', 'Error'];
/** OpenTelemetry's defaults, which Argo leaves in place. */
const runtimeBuckets = [0, 5, 10, 25, 50, 75, 100, 250, 500, 750, 1000, 2500, 5000, 7500, 10_000];

/** What the watch of workflows shows. Only stored changes reach it, so each is counted once. */
export class WorkflowMetrics {
  readonly #entered: Family;
  readonly #triggered: Family;
  readonly #runtime: Family;

  /** `list` gives nothing while this replica has no share. */
  constructor(metrics: Metrics, list: () => Workflow[] | undefined) {
    this.#entered = metrics.counter('total_count', 'Workflows that have entered each phase.');
    this.#triggered = metrics.counter('workflowtemplate_triggered_total', "A template's workflows, by phase entered.");
    this.#runtime = metrics.histogram(
      'workflowtemplate_runtime',
      "Seconds a template's workflows ran.",
      runtimeBuckets,
    );
    metrics.gauge('gauge', 'Workflows in the cluster, by phase.', (gauge) => {
      const workflows = list();
      if (!workflows) return;
      const byPhase = Map.groupBy(workflows, ({ status }): string => status?.phase || 'Pending');
      for (const phase of phases) gauge.add({ phase }, byPhase.get(phase)?.length ?? 0);
    });
  }

  changed({ type, object, old }: Change<Workflow>): void {
    const { phase, startedAt, finishedAt } = object.status ?? {};
    if (type === 'deleted' || !phase || !phases.includes(phase) || phase === old?.status?.phase) return;
    this.#entered.add({ phase, namespace: object.metadata.namespace ?? '' });

    const template = templateOf(object);
    if (!template) return;
    // Argo's name for having no phase. The template's label may come only with the first.
    if (!old?.status?.phase) this.#triggered.add({ ...template, phase: 'New' });
    this.#triggered.add({ ...template, phase });
    const [start, end] = [parseTime(startedAt), parseTime(finishedAt)];
    if (isFinished(phase) && start && end) this.#runtime.add(template, (end - start) / 1000);
  }
}

function templateOf({ metadata: { namespace = '', labels: given = {} } }: Workflow): Labels | undefined {
  const ofCluster = given[labels.clusterWorkflowTemplate];
  const name = ofCluster ?? given[labels.workflowTemplate];
  return name ? { name, namespace, cluster_scope: String(ofCluster !== undefined) } : undefined;
}
