import { isUtf8 } from 'node:buffer';
import { createAgents } from '@tiphys/net/agents';
import { BodyTooLargeError, canonicalHeader, NetworkError, readBody, send } from '@tiphys/net/http';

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

/** A task's request and its whole answer, as text. Rejects with NetworkError or BodyTooLargeError. */
export async function sendHttp(request: HttpRequest): Promise<HttpResponse> {
  const { method, timeoutMs, signal, proxyEnv = {} } = request;
  const deadline = AbortSignal.timeout(timeoutMs);
  // Node sends a header's characters as single bytes, and takes a list for every header but Host.
  const headers = Object.entries(request.headers).map(([name, values]) => {
    const encoded = values.map((value) => Buffer.from(value).toString('latin1'));
    return [name, encoded.length === 1 ? (encoded[0] ?? '') : encoded] as const;
  });
  try {
    const response = await send({
      url: new URL(request.url),
      method,
      headers: Object.fromEntries(headers),
      body: request.body,
      agents: createAgents({ env: proxyEnv, insecure: request.insecureSkipVerify, keepAlive: false }),
      privateHeaders: request.sensitiveHeaders,
      methodHeaders: request.methodHeaders,
      signal: AbortSignal.any([signal, deadline]),
    });
    const body = await readBody(response, request.maxBodyBytes);
    const named = Object.entries(response.headers).map(
      ([name, values = []]) => [canonicalHeader(name), values] as const,
    );
    return {
      statusCode: response.status,
      statusMessage: response.statusMessage,
      headers: Object.fromEntries(named),
      body: body.toString(),
      ...(!isUtf8(body) && { isBinary: true }),
    };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof BodyTooLargeError) {
      throw new BodyTooLargeError(`${error.message}, which is the limit. Download it as an http artifact.`);
    }
    throw deadline.aborted ? new NetworkError(`timed out after ${timeoutMs / 1000} s`, 'ETIMEDOUT') : error;
  }
}
