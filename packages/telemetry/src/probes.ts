import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Logger } from '@tiphys/kube';
import { probeAnswer, type Health } from './health.ts';

/** Answers `/healthz` and `/readyz`, for a process that has no other port. */
export async function serveProbes(
  port: number,
  health: Pick<Health, 'stuck' | 'unready'>,
  logger: Logger,
  signal: AbortSignal,
): Promise<void> {
  const server = createServer((request, response) => {
    const [path] = request.url?.split('?') ?? [];
    if (path !== '/healthz' && path !== '/readyz') return void response.writeHead(404).end();
    const problems = path === '/healthz' ? health.stuck() : health.unready();
    // The kubelet does not show the body, and the restart would leave no sign of its cause.
    if (path === '/healthz' && problems.length > 0) logger.error({ problems }, 'The process is stuck');
    const { status, body } = probeAnswer(problems);
    response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(body);
  });
  await once(server.listen({ port, signal }).unref(), 'listening');
  logger.info({ port: (server.address() as AddressInfo).port }, 'Answering probes');
}
