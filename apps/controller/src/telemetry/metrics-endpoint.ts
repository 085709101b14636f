import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { messageOf, type MetricsConfig } from '@tiphys/core';
import type { Logger } from '@tiphys/kube';
import { prometheusContentType, prometheusText, type Metrics } from '@tiphys/telemetry';

/** Serves the metrics to Prometheus. Workflows run on whether or not it can. */
export class MetricsEndpoint {
  readonly #metrics: Metrics;
  readonly #logger: Logger;
  #server: Server | undefined;
  #path = '';
  #listensAs = '';
  #lastFault = '';

  constructor(metrics: Metrics, logger: Logger) {
    this.#metrics = metrics;
    this.#logger = logger;
  }

  /** Opens, moves or closes the port if need be. After a failure, the next call tries again. */
  async configure({ enabled = true, port, path, secure = true }: MetricsConfig = {}): Promise<void> {
    const address = { port: port || 9090, secure };
    const wanted = enabled ? JSON.stringify(address) : '';
    this.#path = path || '/metrics';
    if (wanted === this.#listensAs) return;
    this.close();
    if (!enabled) return;
    try {
      const tls = secure && (await import('./certificate.ts')).certificate;
      this.#server = tls ? createTlsServer(tls, this.#answer) : createServer(this.#answer);
      await once(this.#server.listen(address.port).unref(), 'listening');
      [this.#listensAs, this.#lastFault] = [wanted, ''];
      this.#logger.info({ ...address, path: this.#path }, 'Serving metrics');
    } catch (error) {
      const cause = messageOf(error);
      if (cause !== this.#lastFault) this.#logger.error({ cause }, 'Cannot serve metrics; see metricsConfig.port');
      this.#lastFault = cause;
    }
  }

  close(): void {
    this.#server?.close().closeAllConnections();
    [this.#server, this.#listensAs] = [undefined, ''];
  }

  readonly #answer: RequestListener = (request, response) => {
    if (request.url?.split('?')[0] !== this.#path) return void response.writeHead(404).end();
    prometheusText(this.#metrics, 'argo_workflows_').then(
      (text) => response.writeHead(200, { 'Content-Type': prometheusContentType }).end(text),
      (err: unknown) => {
        this.#logger.error({ err }, 'Could not collect the metrics');
        response.writeHead(500).end();
      },
    );
  };
}
