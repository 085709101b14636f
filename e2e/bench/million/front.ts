import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json, text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { labels, type Pod } from '@tiphys/core';
import { KubeError, linesOf } from '@tiphys/kube';
import { client } from '../../support/cluster.ts';
import { SimulatedPods } from './simulated-pods.ts';

/** The workflows whose pods are simulated have names that begin so. */
export const simulatedPrefix = 'simulated-';

/** Stands in front of the API server, on loopback. It answers for simulated pods by itself, and passes all else on. */
export class Front implements AsyncDisposable {
  readonly pods = new SimulatedPods();
  readonly #server = createServer((request, response) => {
    this.#answer(request, response).catch((error: unknown) => {
      if (response.headersSent || !(error instanceof KubeError)) response.destroy();
      else fail(response, error.code || 503, error.reason, error.message);
    });
  });
  /** The events since the last list, until its watch opens. */
  #missed: string[] | undefined;

  constructor() {
    this.#server.keepAliveTimeout = 0;
    this.pods.on('event', (line) => this.#missed?.push(line));
  }

  async listen(): Promise<string> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#server.closeAllConnections();
    await once(this.#server.close(), 'close');
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', url = '' } = request;
    const { pathname, searchParams: query } = new URL(url, 'http://front');
    const sent = method === 'GET' ? '' : await text(request);
    const body = sent ? (JSON.parse(sent) as Pod) : undefined;
    const [ofPods, name = body?.metadata?.name] = /\/pods(?:\/([^/]+))?$/.exec(pathname) ?? [];
    if (ofPods && name?.startsWith(simulatedPrefix)) return this.#answerForPod(method, name, body, response);

    const selector = query.get('labelSelector') ?? '';
    const isOfSteps = ofPods && method === 'GET' && selector.includes(`!${labels.component}`);
    const isWatch = isOfSteps && query.has('watch');
    if (isWatch && SimulatedPods.isOwnVersion(query.get('resourceVersion'))) return fail(response, 410, 'Expired');
    const closed = new AbortController();
    response.on('close', () => closed.abort());
    const { accept = 'application/json', 'content-type': type = 'application/json' } = request.headers;
    const headers = { Accept: accept, 'Content-Type': type };
    const real = await client.stream({ method: method as 'GET', path: url, headers, body, signal: closed.signal });
    response.writeHead(200, { 'Content-Type': 'application/json' }).flushHeaders();
    if (!isOfSteps) return pipeline(real, response);
    if (isWatch) return this.#watch(linesOf(real), response);

    const list = (await json(real)) as { items: Pod[] };
    const workflow = new RegExp(`${labels.workflow}=([^,]+)`).exec(selector)?.[1];
    const own = this.pods.list(selector.includes(`${labels.completed}=true`));
    if (!workflow) this.#missed = [];
    const wanted = own.filter(
      ({ metadata }) => metadata.labels?.[labels.workflow] === (workflow ?? metadata.labels?.[labels.workflow]),
    );
    response.end(JSON.stringify({ ...list, items: [...list.items, ...wanted] }));
  }

  async #watch(real: AsyncIterable<string>, response: ServerResponse): Promise<void> {
    const send = (line: string): void => void response.write(line);
    this.#missed?.forEach(send);
    this.#missed = undefined;
    this.pods.on('event', send);
    try {
      for await (const line of real) send(`${line}\n`);
    } finally {
      this.pods.off('event', send);
      response.end();
    }
  }

  #answerForPod(method: string, name: string, body: Pod | undefined, response: ServerResponse): void {
    const known = this.pods.get(name);
    if (method === 'POST' && known) return fail(response, 409, 'AlreadyExists');
    if (method !== 'POST' && !known) return fail(response, 404, 'NotFound');
    let pod = known;
    if (method === 'POST' && body) pod = this.pods.create(body);
    if (method === 'PATCH' && known) pod = this.pods.release(known, body?.metadata.labels);
    if (method === 'DELETE' && known) pod = this.pods.delete(known);
    response.end(JSON.stringify(method === 'POST' || method === 'PATCH' ? { metadata: pod?.metadata } : pod));
  }
}

function fail(response: ServerResponse, code: number, reason = '', message = reason): void {
  response.writeHead(code).end(JSON.stringify({ kind: 'Status', code, reason, message }));
}
