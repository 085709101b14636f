import { isFinished, messageOf, type Metric, type NodeStatus } from '@tiphys/core';
import { layered, type Environment, type Variables } from '@tiphys/expr';
import type { Callee } from '../rules/attempt.ts';
import type { Run } from '../run/run.ts';
import type { Process } from '../run/scheduler.ts';
import { Unsaved } from '../run/unsaved.ts';
import { sampleOf, type MetricSample } from './metric-sample.ts';
import { nodeMetricVariables, workflowMetricVariables } from './metric-variables.ts';

/** A node or the workflow, for as long as it runs. */
interface Source {
  metrics: readonly Metric[];
  env: Environment;
  ownVariables(run: Run): Variables;
}

/** In place of a node's ID. */
const wholeWorkflow = 'workflow';
const longestMessage = 1024;

/** The metrics that a workflow and its templates define. Each is emitted once the end of its source is stored. */
export class UserMetrics {
  readonly #run: Run;
  readonly #running = new Map<string, Source>();
  readonly #ended: Unsaved<{ source: string; samples: MetricSample[] }>;

  constructor(run: Run) {
    this.#run = run;
    this.#ended = new Unsaved(run.journal);
  }

  followWorkflow(): void {
    const run = this.#run;
    const metrics = run.spec.metrics?.prometheus;
    if (!metrics?.length) return;
    const env = run.environment(run.globals, 'metrics');
    this.#follow(wholeWorkflow, { metrics, env, ownVariables: workflowMetricVariables });
  }

  /** The node stands for one attempt at the template. Following it twice is harmless. */
  followNode({ template, env }: Callee, node: NodeStatus, retries = 0): void {
    const metrics = template.metrics?.prometheus;
    if (!metrics?.length || isFinished(node.phase) || this.#running.has(node.id)) return;
    const ownVariables = (run: Run): Variables =>
      nodeMetricVariables(run, run.nodes.byId.get(node.id) ?? node, retries);
    this.#follow(node.id, { metrics, env, ownVariables });
  }

  nodeChanged(node: NodeStatus): void {
    if (isFinished(node.phase)) this.#end(node.id);
  }

  workflowEnded(): void {
    this.#end(wholeWorkflow);
  }

  /**
   * Emits for what the stored status shows as ended, but the engine before this one had not emitted for: a request
   * ended it, or the answer to a write was lost.
   */
  takeOver(previous: UserMetrics): void {
    const { nodes, status } = this.#run;
    const hasEnded = (id: string): boolean => isFinished((id === wholeWorkflow ? status : nodes.byId.get(id))?.phase);
    for (const ended of previous.#ended.take(Infinity)) if (hasEnded(ended.source)) this.#ended.hold(ended);
    for (const [id, source] of previous.#running) {
      if (hasEnded(id)) this.#ended.hold({ source: id, samples: this.#samples(source) });
    }
  }

  release(savedRevision: number): void {
    const ended = this.#ended.take(savedRevision);
    if (ended.length > 0) this.#showFaults(this.#run.outbox.send('recordMetrics', { ended }));
  }

  /** Real-time gauges count nothing, so they need not wait for a write, and a rebuilt engine starts them again. */
  #follow(id: string, source: Source): void {
    // The values of a plan are made up.
    if (this.#run.settings.rehearsal) return;
    this.#running.set(id, source);
    const samples = this.#samples({ ...source, metrics: source.metrics.filter(({ gauge }) => gauge?.realtime) });
    if (samples.length > 0) this.#showFaults(this.#run.outbox.send('startGauges', { source: id, samples }));
  }

  #end(id: string): void {
    const source = this.#running.get(id);
    if (!source) return;
    this.#running.delete(id);
    this.#ended.hold({ source: id, samples: this.#samples(source) });
  }

  #samples(source: Source): MetricSample[] {
    if (source.metrics.length === 0) return [];
    const env = { ...source.env, variables: layered(source.ownVariables(this.#run), source.env.variables) };
    return source.metrics.flatMap((metric) => {
      try {
        return sampleOf(metric, env) ?? [];
      } catch (error) {
        this.#setCondition({ name: metric.name, cause: messageOf(error) });
        return [];
      }
    });
  }

  /** Only the controller knows whether a metric agrees with those of other workflows, and has room. */
  #showFaults(reply: Process<MetricFault[] | undefined>): void {
    const show = (fault: MetricFault): void => this.#setCondition(fault);
    this.#run.scheduler.spawn(
      (function* () {
        const [first] = (yield* reply) ?? [];
        if (first) show(first);
      })(),
    );
  }

  /** The first fault stays, so a loop of failing metrics costs one write. */
  #setCondition({ name, cause }: MetricFault): void {
    const { conditions = [] } = this.#run.status;
    if (conditions.some(({ type }) => type === 'MetricsError')) return;
    const message = `metric '${name}' was not emitted: ${cause}`.slice(0, longestMessage).toWellFormed();
    this.#run.setStatus({ conditions: [...conditions, { type: 'MetricsError', status: 'True', message }] });
  }
}

export interface MetricFault {
  name: string;
  cause: string;
}
