import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { TaskContext, TaskResult } from '../task.ts';

/** A server on loopback for one test. */
export async function serve(handle: (request: IncomingMessage, response: ServerResponse, body: string) => unknown) {
  const server = createServer(
    (request, response) => void text(request).then((body) => handle(request, response, body)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}`,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}

export function taskContext(signal = new AbortController().signal): TaskContext & { reports: TaskResult[] } {
  const reports: TaskResult[] = [];
  return {
    nodeId: 'node',
    attemptId: 'uid/node/0',
    signal,
    isResumed: false,
    report: (interim) => reports.push(interim),
    reports,
  };
}
