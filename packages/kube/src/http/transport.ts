import { request as httpRequest, STATUS_CODES, type ClientRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import { announce } from '../activity.ts';
import type { Clock } from '../clock.ts';
import { isUnauthorized, KubeError, retryAfterMs, type FailureStatus } from '../errors.ts';
import type { Connection, Credentials } from './connection.ts';
import { withQuery, type Query } from './paths.ts';
import type { WarmUp } from './warm-up.ts';

export interface RawRequest {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Sent as it is, so any user's text in it must have been checked: see `objectPath`. */
  path: string;
  query?: Query;
  headers?: Record<string, string>;
  /** Sent as JSON. */
  body?: unknown;
  signal?: AbortSignal;
  timeoutMs?: number;
}

export interface TransportOptions {
  connection: Connection;
  clock: Clock;
  userAgent: string;
  timeoutMs: number;
  warmUp: WarmUp;
}

const mostAttempts = 5;

/**
 * Sends a request and hands its successful response to `read`. The time limit covers every attempt and `read` itself,
 * whereas the caller's signal also ends a response that `read` has passed on as a stream.
 */
export async function exchange<T>(
  transport: TransportOptions,
  request: RawRequest,
  read: (response: IncomingMessage) => T | Promise<T>,
): Promise<T> {
  const { clock, connection } = transport;
  const { method = 'GET', path, signal, timeoutMs = transport.timeoutMs } = request;
  signal?.throwIfAborted();
  const body = request.body === undefined ? undefined : JSON.stringify(request.body);
  const deadline = clock.monotonic() + timeoutMs;
  // The limit has no signal of its own, since joining one to the caller's is costly.
  let timeout: KubeError | undefined;
  let sent: ClientRequest | undefined;
  const cancelLimit = clock.after(timeoutMs, () => {
    const message = `The Kubernetes API at ${connection.server.origin} did not answer ${method} ${path} in ${timeoutMs / 1000} s`;
    timeout = new KubeError({ code: 0, reason: 'Timeout', message });
    sent?.destroy(timeout);
  });

  try {
    let credentials = await connection.credentials(false);
    for (let attempt = 1; ; attempt++) {
      try {
        if (timeout) throw timeout;
        sent = send(transport, request, credentials, body);
        const response = await responseTo(sent, request, clock);
        if ((response.statusCode ?? 0) >= 300) throw failureOf(response, await text(response));
        return await read(response);
      } catch (cause) {
        signal?.throwIfAborted();
        if (timeout) throw timeout;
        const error = transport.warmUp.judge(asKubeError(cause, connection));
        const refused = credentials;
        if (isUnauthorized(error)) credentials = await connection.credentials(true);
        const waitMs = isDeepStrictEqual(credentials, refused) ? waitBeforeRepeating(method, error) : 0;
        if (waitMs === undefined || attempt === mostAttempts || clock.monotonic() + waitMs >= deadline) throw error;
        await clock.sleep(waitMs, signal);
      }
    }
  } finally {
    cancelLimit();
  }
}

async function responseTo(sent: ClientRequest, request: RawRequest, clock: Clock): Promise<IncomingMessage> {
  const { method = 'GET', path, query } = request;
  const startedAt = clock.monotonic();
  let response: IncomingMessage | undefined;
  try {
    response = await new Promise<IncomingMessage>((resolve, reject) =>
      sent.on('response', resolve).on('error', reject),
    );
    return response;
  } finally {
    const tookMs = clock.monotonic() - startedAt;
    announce('request', { method, path, isWatch: query?.watch === true, status: response?.statusCode ?? 0, tookMs });
  }
}

/** A write is repeated only when the server has said that it did not begin it. */
function waitBeforeRepeating(method: string, error: KubeError): number | undefined {
  if (error.code === 429 || (method === 'GET' && error.code >= 500)) return retryAfterMs(error) || undefined;
  // The server may close a pooled socket just as we take it.
  const wasReset = (error.cause as NodeJS.ErrnoException | undefined)?.code === 'ECONNRESET';
  return method === 'GET' && wasReset ? 0 : undefined;
}

function send(
  { connection: { server, agent, ca, secureContext }, userAgent }: TransportOptions,
  request: RawRequest,
  { headers: identity, cert, key }: Credentials,
  body: string | undefined,
): ClientRequest {
  const content = body && { 'Content-Type': 'application/json', 'Content-Length': Buffer.byteLength(body) };
  const options = {
    method: request.method,
    path: server.pathname.replace(/\/$/, '') + withQuery(request.path, request.query),
    headers: { Accept: 'application/json', 'User-Agent': userAgent, ...content, ...request.headers, ...identity },
    agent,
    // The agent pools sockets by client certificate, so no caller gets a socket that another has authenticated.
    cert,
    key,
    ca: cert ? ca : undefined,
    secureContext: cert ? undefined : secureContext,
    signal: request.signal,
  };
  return (server.protocol === 'http:' ? httpRequest : httpsRequest)(server, options).end(body);
}

function failureOf(response: IncomingMessage, body: string): KubeError {
  const code = response.statusCode ?? 0;
  // A proxy in between answers with text of its own.
  const status = parseStatus(body) ?? { message: `${code} ${STATUS_CODES[code]}: ${body.trim().slice(0, 500)}` };
  const retryAfterSeconds = Number(response.headers['retry-after']);
  const details = retryAfterSeconds > 0 ? { ...status.details, retryAfterSeconds } : status.details;
  return new KubeError({ ...status, code, details });
}

function parseStatus(body: string): Omit<FailureStatus, 'code'> | undefined {
  try {
    const status = JSON.parse(body) as FailureStatus;
    return typeof status.message === 'string' ? status : undefined;
  } catch {
    return undefined;
  }
}

export function asKubeError(cause: unknown, { server }: Connection): KubeError {
  if (cause instanceof KubeError) return cause;
  const { message, code } = cause as NodeJS.ErrnoException;
  const problem = `No usable reply from the Kubernetes API at ${server.origin}: ${message || code}`;
  return new KubeError({ code: 0, reason: 'Unreachable', message: problem }, { cause });
}
