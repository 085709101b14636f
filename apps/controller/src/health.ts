import { createServer } from 'node:http';

/** Answers `/healthz` for as long as the event loop turns, on a standby as on the leader. */
export function serveHealth(port: number, signal: AbortSignal): void {
  createServer((request, response) => {
    response.statusCode = request.url === '/healthz' || request.url === '/readyz' ? 200 : 404;
    response.end();
  })
    .listen({ port, signal })
    .unref();
}
