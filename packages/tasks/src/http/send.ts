import { isUtf8 } from 'node:buffer';
import http, { type IncomingMessage, type RequestOptions } from 'node:http';
import https from 'node:https';
import { urlToHttpOptions } from 'node:url';
import { messageOf } from '@tiphys/core';
import followRedirects from 'follow-redirects';

export interface HttpRequest {
  url: string;
  method: string;
  /** By canonical name. */
  headers: Record<string, string[]>;
  /** Headers that a redirect must not take to another host. */
  sensitiveHeaders?: string[];
  /** Headers that a redirect drops when it turns the request into a GET. */
  methodHeaders?: string[];
  body?: Uint8Array;
  insecureSkipVerify?: boolean;
  /** Where `HTTP_PROXY` and its like are read. Without it the connection is direct. */
  proxyEnv?: NodeJS.ProcessEnv;
  /** For the whole exchange, redirects and body included. */
  timeoutMs: number;
  maxBodyBytes: number;
  signal: AbortSignal;
}

export interface HttpResponse {
  statusCode: number;
  statusMessage: string;
  headers: Record<string, string[]>;
  body: string;
  /** The body is not UTF-8, so `body` only resembles it. */
  isBinary?: boolean;
}

export type SendHttp = (request: HttpRequest) => Promise<HttpResponse>;

/** No reply came, or not all of it. */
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
  constructor(maxBytes: number) {
    super(
      `the response body is larger than ${maxBytes / 1024} KiB, which is the limit. Download it as an http artifact.`,
    );
  }
}

/** `content-type` becomes `Content-Type`, as conditions written for Argo spell it. */
export function canonicalHeader(name: string): string {
  return name.toLowerCase().replaceAll(/(?<=^|-)[a-z]/g, (letter) => letter.toUpperCase());
}

export async function sendHttp(request: HttpRequest): Promise<HttpResponse> {
  const { timeoutMs, maxBodyBytes, signal } = request;
  const deadline = AbortSignal.timeout(timeoutMs);
  try {
    const response = await responseTo(request, AbortSignal.any([signal, deadline]));
    const { statusCode = 0, statusMessage = '', headersDistinct } = response;
    const headers = Object.entries(headersDistinct).map(
      ([name, values = []]) => [canonicalHeader(name), values] as const,
    );
    const body = await bodyOf(response, maxBodyBytes);
    return {
      statusCode,
      statusMessage,
      headers: Object.fromEntries(headers),
      body: body.toString(),
      ...(!isUtf8(body) && { isBinary: true }),
    };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof BodyTooLargeError) throw error;
    if (deadline.aborted) throw new NetworkError(`timed out after ${timeoutMs / 1000} s`, 'ETIMEDOUT');
    const { code } = error as NodeJS.ErrnoException;
    // When each address of a host fails, the error has no message of its own.
    throw new NetworkError(
      error instanceof AggregateError ? error.errors.map(messageOf).join('; ') : messageOf(error),
      code,
    );
  }
}

function responseTo(request: HttpRequest, signal: AbortSignal): Promise<IncomingMessage> {
  const { method, body, proxyEnv, sensitiveHeaders, methodHeaders = [] } = request;
  const url = new URL(request.url);
  // Node sends a header's characters as single bytes, and takes a list for every header but Host.
  const headers = Object.entries(request.headers).map(([name, values]) => {
    const encoded = values.map((value) => Buffer.from(value).toString('latin1'));
    return [name, encoded.length === 1 ? encoded[0] : encoded] as const;
  });
  const options = {
    method,
    headers: { ...(body && { 'Content-Length': body.length }), ...Object.fromEntries(headers) },
    // New for each request: an idle connection that the server has just closed would fail a call that is unsafe to repeat.
    agents: {
      http: new http.Agent({ proxyEnv }),
      https: new https.Agent({ proxyEnv, rejectUnauthorized: !request.insecureSkipVerify }),
    },
    maxRedirects: 10,
    sensitiveHeaders,
    beforeRedirect(next: RequestOptions): void {
      stayAt(url, request.headers.Host?.[0], next);
      if (next.method === method) return;
      next.headers = Object.fromEntries(
        Object.entries(next.headers ?? {}).filter(([name]) => !methodHeaders.includes(name)),
      );
    },
    signal,
  };
  const client = url.protocol === 'https:' ? followRedirects.https : followRedirects.http;
  return new Promise((resolve, reject) => {
    const outgoing = client.request(url, options, resolve).on('error', reject);
    // A call may have no time limit, so a server that has vanished must be noticed.
    outgoing.on('socket', (socket) => socket.setKeepAlive(true, 30_000));
    if (body) outgoing.write(body);
    outgoing.end();
  });
}

/** A redirect within the site that a Host header names goes to the URL's address again, not to that name's. */
function stayAt(url: URL, host: string | undefined, next: RequestOptions): void {
  if (host === undefined || next.host !== host || next.protocol !== url.protocol) return;
  const { hostname, port } = urlToHttpOptions(url);
  Object.assign(next, { hostname, port, host: url.host, headers: Object.assign(next.headers ?? {}, { Host: host }) });
}

async function bodyOf(response: AsyncIterable<Buffer>, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new BodyTooLargeError(maxBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
