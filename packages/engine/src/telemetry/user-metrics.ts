import { type Template, isFinished, messageOf, type Metric, type NodeStatus } from '@tiphys/core';
import { layered, type Environment, type Variables } from '@tiphys/expr';
import type { Process } from '../runtime/scheduler.ts';
import type { Evaluating } from '../scope/globals.ts';
import type { MetricFault } from './contract.ts';
import { sampleOf, type MetricSample } from './metric-sample.ts';
import { nodeMetricVariables, workflowMetricVariables } from './metric-variables.ts';
import { Unsaved } from './unsaved.ts';

type Measured = Evaluating & { readonly globals: Variables };

/** A node or the workflow, for as long as it runs. */
interface Source {
  metrics: readonly Metric[];
  env: Environment;
  ownVariables(run: Measured): Variables;
}

/** In place of a node's ID. */
const wholeWorkflow = 'workflow';
const longestMessage = 1024;

/** The metrics that a workflow and its templates define. Each is emitted once the end of its source is stored. */
export class UserMetrics {
  readonly #run: Measured;
  readonly #running = new Map<string, Source>();
  readonly #ended: Unsaved<{ source: string; samples: MetricSample[] }>;

  constructor(run: Measured) {
    this.#run = run;
    this.#ended = new Unsaved(run.journal, (ended) => this.#showFaults(run.outbox.send('recordMetrics', { ended })));
    run.nodes.onPhase(({ id, phase }) => isFinished(phase) && this.#end(id));
  }

  followWorkflow(): void {
    const run = this.#run;
    const metrics = run.spec.metrics?.prometheus;
    if (!metrics?.length) return;
    const env = run.environment(run.globals, 'metrics');
    this.#follow(wholeWorkflow, { metrics, env, ownVariables: workflowMetricVariables });
  }

  /** The node stands for one attempt at the template. Following it twice is harmless. */
  followNode({ template, env }: { template: Template; env: Environment }, node: NodeStatus, retries = 0): void {
    const metrics = template.metrics?.prometheus;
    if (!metrics?.length || isFinished(node.phase) || this.#running.has(node.id)) return;
    const ownVariables = (run: Measured): Variables =>
      nodeMetricVariables(run, run.nodes.byId.get(node.id) ?? node, retries);
    this.#follow(node.id, { metrics, env, ownVariables });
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
    const hasEnded = (id: string): boolean => (id === wholeWorkflow ? isFinished(status.phase) : nodes.hasEnded(id));
    for (const ended of previous.#ended.takeAll()) if (hasEnded(ended.source)) this.#ended.hold(ended);
    for (const [id, source] of previous.#running) {
      if (hasEnded(id)) this.#ended.hold({ source: id, samples: this.#samples(source) });
    }
    this.#ended.release();
  }

  /** Real-time gauges count nothing, so they need not wait for a write, and a rebuilt engine starts them again. */
  #follow(id: string, source: Source): void {
    // Where values may be made up, there is nothing to measure.
    if (source.env.unknowns) return;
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
