import { tiphysVersion as version } from '@tiphys/core';
import { pause, systemClock as clock } from '@tiphys/kube';
import type { ControllerOptions, Telemetry } from '@tiphys/reconcile';
import { createLogger, Health, measureRequests, Metrics, startOtlp, stuckAfterMs, type Otlp } from '@tiphys/telemetry';
import { serveProbes } from '@tiphys/telemetry/probes';
import type { Flags } from '../flags.ts';
import { measureController } from './controller-metrics.ts';
import { MetricsEndpoint } from './metrics-endpoint.ts';
import { measureQueues } from './queue-metrics.ts';
import { UnseenWorkflows } from './unseen-workflows.ts';

type Surroundings = Pick<ControllerOptions, 'client' | 'clock' | 'logger' | 'namespace' | 'config'>;

const configCheckMs = 1000;

/** All that lets an operator see into this process: its log, probes, metrics and traces. */
export class Observability {
  readonly logger;
  readonly #metrics = new Metrics();
  readonly #stopped = new AbortController();
  readonly #startedAt = clock.now();
  #health: Health | undefined;
  #otlp: Otlp | undefined;

  constructor({ loglevel, logFormat }: Pick<Flags, 'loglevel' | 'logFormat'>) {
    const lines = this.#metrics.counter('log_messages', 'Lines logged, by level.');
    for (const level of ['info', 'warning', 'error']) lines.add({ level }, 0);
    const onLine = (level: string): void => lines.add({ level: level === 'warn' ? 'warning' : level });
    this.logger = createLogger({ level: loglevel, format: logFormat, onLine });
    const platform = `${process.platform}/${process.arch === 'x64' ? 'amd64' : process.arch}`;
    const build = { version: `v${version}`, platform, compiler: `node${process.versions.node}` };
    this.#metrics.gauge('version', 'The build of this controller.', (gauge) => gauge.add(build));
    measureRequests(this.#metrics, this.#stopped.signal);
    measureQueues(this.#metrics, this.#stopped.signal);
  }

  /** Comes before the first call to Kubernetes, so the probes are answered even while it cannot be reached. */
  async serveProbes(port: number): Promise<void> {
    const { signal } = this.#stopped;
    const health = (this.#health = new Health(clock, stuckAfterMs(process.env), signal));
    const unready = (): string[] => [...(this.#otlp ? [] : ['the configuration is not read yet']), ...health.unready()];
    await serveProbes(port, { stuck: () => health.stuck(), unready }, this.logger, signal);
  }

  /** Starts what needs the configuration, and gives what the reconciler reports to. */
  async start(surroundings: Surroundings): Promise<Telemetry> {
    const { config, logger } = surroundings;
    const metrics = this.#metrics;
    const service = { name: 'workflows-controller', version };
    const isDelta = (): boolean => config().metricsConfig?.temporality === 'Delta';
    const otlp = await startOtlp({ service, logger, metrics, isDelta });
    const telemetry = measureController({ metrics, spans: otlp.spans, clock, config });
    void this.#followConfig(surroundings);
    this.#otlp = otlp;
    otlp.spans?.send({ name: 'startup_controller', start: this.#startedAt, end: clock.now() });

    let unseen: UnseenWorkflows | undefined;
    this.#health?.alsoCheck(() => unseen?.stall());
    return {
      ...telemetry,
      working: (caches, share, signal) => {
        telemetry.working(caches, share, signal);
        unseen = new UnseenWorkflows({ ...surroundings, share }, caches.workflows);
        if (this.#health) void unseen.run(this.#health.limitMs / 5, signal);
      },
    };
  }

  async stop(): Promise<void> {
    await this.#otlp?.stop();
    this.#stopped.abort();
  }

  async #followConfig({ config, logger }: Surroundings): Promise<void> {
    const { signal } = this.#stopped;
    const endpoint = new MetricsEndpoint(this.#metrics, logger);
    while (!signal.aborted) {
      const { metricsConfig } = config();
      this.#metrics.modify(metricsConfig?.modifiers);
      await endpoint.configure(metricsConfig);
      await pause(clock, configCheckMs, signal);
    }
    endpoint.close();
  }
}
