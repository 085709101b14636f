// The HTTP client for all but the Kubernetes API. It follows redirects as Go's does, never retries, and gives every
// status to its caller. No error quotes a header or a body.
import { once } from 'node:events';
import { request as httpRequest, type ClientRequest, type OutgoingHttpHeaders, type RequestOptions } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { Readable } from 'node:stream';
import type { Method, Options, PlainResponse } from 'got';
import type { Agents } from './agents.ts';

export interface HttpRequest {
  url: URL;
  method?: string;
  headers?: Record<string, string | string[]>;
  /** A function is called again for each redirect. Without a Content-Length header its content is sent in chunks. */
  body?: Uint8Array | (() => AsyncIterable<Uint8Array> | Iterable<Uint8Array>);
  agents: Agents;
  /** Headers that, like Authorization and Cookie, a redirect does not take to another host or off TLS. */
  privateHeaders?: readonly string[];
  /** Headers that a redirect drops when it turns the request into a GET. */
  methodHeaders?: readonly string[];
  /** The statuses that are followed. By default all that redirect. */
  redirects?: readonly number[];
  /** How long the server may stay silent before its answer begins. */
  silenceMs?: number;
  /** Ends the body too. */
  signal?: AbortSignal;
}

export interface HttpResponse {
  status: number;
  statusMessage: string;
  /** By name in lower case. */
  headers: NodeJS.Dict<string[]>;
  /** Read it to its end, or destroy it. */
  body: Readable;
}

export type Send = (request: HttpRequest) => Promise<HttpResponse>;

/** No answer came, or not all of it. `code` is the system's, or ETIMEDOUT. */
export class NetworkError extends Error {
  override readonly name = 'NetworkError';
  readonly code: string | undefined;

  constructor(message: string, code: string | undefined) {
    super(message);
    this.code = code;
  }
}

export class BodyTooLargeError extends Error {
  override readonly name = 'BodyTooLargeError';
}

/** Rejects with NetworkError, or with the signal's reason. */
export async function send(request: HttpRequest): Promise<HttpResponse> {
  const { url, method = 'GET', headers, body, agents, redirects, silenceMs, signal } = request;
  const content = (): Uint8Array | Readable | undefined => (typeof body === 'function' ? Readable.from(body()) : body);
  // Most processes never call, and loading it takes 20 MB.
  const { default: got } = await import('got');
  const exchange = got.stream(url, {
    method: method as Method,
    headers: { 'user-agent': 'tiphys', ...headers },
    body: content(),
    allowGetBody: true,
    agent: { http: agents.httpAgent, https: agents.httpsAgent },
    request: (target, options) => open(target, options, silenceMs),
    followRedirect: redirects ? ({ statusCode }) => redirects.includes(statusCode) : true,
    methodRewriting: true,
    hooks: {
      beforeRedirect: [
        (next) => {
          redirectHeaders(request, next);
          if (next.body) next.body = content();
        },
      ],
    },
    decompress: false,
    throwHttpErrors: false,
    signal,
  });
  if (!body) exchange.end();
  try {
    const [response] = (await once(exchange, 'response')) as [PlainResponse];
    // Whoever reads the body hears of its failure. It may fail before that, or not be read.
    exchange.on('error', () => {});
    const { statusCode: status, statusMessage = '', headersDistinct } = response;
    return { status, statusMessage, headers: headersDistinct, body: exchange };
  } catch (error) {
    throw signal?.aborted ? signal.reason : networkError(error);
  }
}

/** Rejects with BodyTooLargeError or NetworkError. */
export async function readBody({ body }: Pick<HttpResponse, 'body'>, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  try {
    for await (const chunk of body as AsyncIterable<Uint8Array>) {
      if ((bytes += chunk.length) > maxBytes) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw networkError(error);
  }
  if (bytes > maxBytes) throw new BodyTooLargeError(`the response body is larger than ${maxBytes / 1024} KiB`);
  return Buffer.concat(chunks);
}

/** `content-type` becomes `Content-Type`, as Go sends it and as conditions written for Argo spell it. */
export function canonicalHeader(name: string): string {
  return name.toLowerCase().replaceAll(/(?<=^|-)[a-z]/g, (letter) => letter.toUpperCase());
}

function open(url: URL, options: RequestOptions, silenceMs: number | undefined): ClientRequest {
  const named = Object.entries(options.headers ?? {}).map(([name, value]) => [canonicalHeader(name), value] as const);
  const headers = Object.fromEntries(named) as OutgoingHttpHeaders;
  const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, {
    ...options,
    headers,
    timeout: silenceMs,
  });
  if (silenceMs) {
    const giveUp = (): void =>
      void request.destroy(new NetworkError(`no answer within ${silenceMs / 1000} s`, 'ETIMEDOUT'));
    request.once('timeout', giveUp).once('response', () => request.off('timeout', giveUp));
  }
  // A call may have no time limit, so a server that has vanished must be noticed.
  return request.on('socket', (socket) => socket.setKeepAlive(true, 30_000));
}

function redirectHeaders(request: HttpRequest, next: Pick<Options, 'url' | 'headers' | 'method'>): void {
  const { url, method = 'GET', privateHeaders = [], methodHeaders = [] } = request;
  const given = new Map(Object.entries(request.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]));
  const target = next.url as URL;
  const [site] = [given.get('host')].flat();
  // A redirect within the site that a Host header names goes to the URL's address again, not to that name's.
  if (target.host === site && target.protocol === url.protocol) {
    Object.assign(target, { hostname: url.hostname, port: url.port });
    next.headers.host = site;
  }
  const isTrusted =
    (target.protocol === 'https:' || url.protocol === 'http:') && `.${target.host}`.endsWith(`.${url.host}`);
  for (const name of ['authorization', 'cookie', ...privateHeaders].map((each) => each.toLowerCase())) {
    if (given.has(name)) next.headers[name] = isTrusted ? given.get(name) : undefined;
  }
  if (next.method !== method) for (const name of methodHeaders) next.headers[name.toLowerCase()] = undefined;
}

/** The library's own error holds the whole request. */
function networkError(error: unknown): NetworkError {
  const { message, code, cause } = error as NodeJS.ErrnoException;
  if (code === 'ERR_TOO_MANY_REDIRECTS') return new NetworkError('more than 10 redirects', code);
  // When each address of a host fails, the error has no message of its own.
  const parts = cause instanceof AggregateError ? cause.errors.map((each: Error) => each.message) : [message];
  return new NetworkError(parts.join('; '), code);
}
