import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { connectionTo } from '../http/connection.ts';
import { HttpKubeClient, type HttpClientOptions } from '../http/http-client.ts';

/** A request that waits for the test to answer it. */
export interface MockCall {
  method: string;
  path: string;
  query: Record<string, string>;
  headers: IncomingHttpHeaders;
  body: string;
  response: ServerResponse;
  reply(body: unknown, code?: number, headers?: Record<string, string>): void;
  /** Answers with a Kubernetes Status. */
  fail(code: number, reason: string, headers?: Record<string, string>): void;
  /** Sends one watch event and leaves the response open. */
  emit(type: string, object: unknown): void;
}

export interface MockApi extends AsyncDisposable {
  url: string;
  client: HttpKubeClient;
  /** How many TCP connections were opened. */
  readonly connections: number;
  /** The next request, in order of arrival. */
  next(): Promise<MockCall>;
}

/** A server on loopback that plays the API server's side of a dialogue, for faults that a real one cannot be made to show. */
export async function mockApi(options: HttpClientOptions = {}): Promise<MockApi> {
  const arrived: MockCall[] = [];
  let connections = 0;
  const server = createServer((request, response) => {
    const [path = '', search] = (request.url ?? '').split('?');
    const reply: MockCall['reply'] = (body, code = 200, headers = {}) =>
      response.writeHead(code, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
    void text(request).then((body) => {
      arrived.push({
        method: request.method ?? '',
        path,
        query: Object.fromEntries(new URLSearchParams(search)),
        headers: request.headers,
        body,
        response,
        reply,
        fail: (code, reason, headers) =>
          reply({ kind: 'Status', code, reason, message: `it was ${reason}` }, code, headers),
        emit: (type, object) => response.write(`${JSON.stringify({ type, object })}\n`),
      });
      server.emit('call');
    });
  });
  server.on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const client = new HttpKubeClient(connectionTo({ server: url }), options);
  return {
    url,
    client,
    get connections() {
      return connections;
    },
    async next() {
      while (arrived.length === 0) await once(server, 'call');
      return arrived.shift()!;
    },
    async [Symbol.asyncDispose]() {
      client.close();
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
