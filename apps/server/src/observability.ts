import { status as grpcStatus } from '@grpc/grpc-js';
import { methods, type MethodName } from '@tiphys/api';
import { grpcPath } from '@tiphys/api/grpc';
import { systemClock, type Logger } from '@tiphys/kube';
import {
  Health,
  measureRequests,
  Metrics,
  probeAnswer,
  stuckAfterMs,
  prometheusContentType,
  prometheusText,
} from '@tiphys/telemetry';
import type { Exchange, Route } from './operation.ts';

/** Ends the measuring of one call, with its gRPC status code. Only the first use counts. */
export type CallEnd = (code: number) => void;

const callBuckets = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];

/** The server's metrics and probes. It must be made before the first watch starts. */
export class Observability {
  readonly #metrics = new Metrics();
  readonly #started = this.#metrics.counter('grpc_server_started_total', 'Calls begun, over gRPC or REST.');
  readonly #handled = this.#metrics.counter('grpc_server_handled_total', 'Calls ended, by status.');
  readonly #seconds = this.#metrics.histogram('grpc_server_handling_seconds', 'How long calls took.', callBuckets);
  readonly #health: Health;
  readonly #logger: Logger;

  constructor(logger: Logger, signal: AbortSignal) {
    this.#logger = logger;
    this.#health = new Health(systemClock, stuckAfterMs(process.env), signal);
    measureRequests(this.#metrics, signal);
  }

  measure(name: MethodName): CallEnd {
    const [, service = '', method = ''] = grpcPath(name).split('/');
    const type = methods[name].streams ? 'server_stream' : 'unary';
    const labels = { grpc_service: service, grpc_method: method, grpc_type: type };
    const startedAt = performance.now();
    let hasEnded = false;
    this.#started.add(labels);
    return (code) => {
      if (hasEnded) return;
      hasEnded = true;
      const seconds = (performance.now() - startedAt) / 1000;
      this.#handled.add({ ...labels, grpc_code: codeName(code) });
      this.#seconds.add(labels, seconds);
      this.#logger.debug({ method, code: codeName(code), seconds }, 'Answered a call');
    };
  }

  routes(): Route[] {
    const isOpen = process.env.ARGO_SERVER_METRICS_AUTH === 'false';
    const metrics = async ({ reply }: Exchange): Promise<unknown> =>
      reply.type(prometheusContentType).send(await prometheusText(this.#metrics, ''));
    return [
      { verb: 'GET', path: '/healthz', access: 'public', handle: (exchange) => this.#answerLiveness(exchange) },
      // The port opens once the configuration is read and closes when the server begins to stop. While Kubernetes is
      // down, a caller is better served by an error that says so than by a Service with no endpoints.
      { verb: 'GET', path: '/readyz', access: 'public', handle: () => 'ok\n' },
      isOpen
        ? { verb: 'GET', path: '/metrics', access: 'public', handle: metrics }
        : { verb: 'GET', path: '/metrics', access: 'anyCaller', handle: metrics },
    ];
  }

  #answerLiveness({ reply }: Exchange): unknown {
    const problems = this.#health.stuck();
    if (problems.length > 0) this.#logger.error({ problems }, 'The server is stuck');
    const { status, body } = probeAnswer(problems);
    return reply.code(status).send(body);
  }
}

/** As Go spells it, which is what dashboards match: `OK`, `NotFound`, `Canceled`. */
function codeName(code: number): string {
  const name = grpcStatus[code] ?? 'UNKNOWN';
  if (name === 'OK') return name;
  const words = name.replace('CANCELLED', 'CANCELED').split('_');
  return words.map((word) => word.charAt(0) + word.slice(1).toLowerCase()).join('');
}
