import { methods, type MethodName, type RequestOf, type ResponseOf, type StreamingMethod } from '@tiphys/api';
import { isRecord, parseJson, type KubernetesObject } from '@tiphys/core';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { setSignedOut } from './signed-out.ts';

export class ApiError extends Error {
  override readonly name = 'ApiError';
  /** The HTTP status, or 0 if there was no answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** Calls a method of the public API in its REST form. */
export function call<M extends Exclude<MethodName, StreamingMethod>>(
  name: M,
  request: RequestOf<M>,
  signal?: AbortSignal,
): Promise<ResponseOf<M>> {
  const { path, ...init } = restForm(name, request);
  return json(path, { ...init, signal });
}

/** Like `call`, but the object keeps the values that do not fit their types. */
export function callAsStored<M extends Exclude<MethodName, StreamingMethod>>(
  name: M,
  request: RequestOf<M>,
  signal?: AbortSignal,
): Promise<KubernetesObject> {
  const { path, ...init } = restForm(name, request);
  return json(`${path}${path.includes('?') ? '&' : '?'}asStored=true`, { ...init, signal });
}

/** Opens a stream. It is read as server-sent events, whose keep-alives stop proxies from cutting it. */
export async function stream<M extends StreamingMethod>(
  name: M,
  request: RequestOf<M>,
  signal: AbortSignal,
): Promise<AsyncIterable<ResponseOf<M>>> {
  const { body } = await send(restForm(name, request).path, { signal, headers: { Accept: 'text/event-stream' } });
  const events = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  return (async function* () {
    for (let event; (event = (await events?.read().catch(unreachable))?.value);) {
      const { result, error } = parseJson(event.data) as StreamMessage<ResponseOf<M>>;
      if (error?.http_code === 401) setSignedOut(true);
      if (error) throw new ApiError(error.http_code, error.message);
      yield result;
    }
  })();
}

interface StreamMessage<T> {
  result: T;
  error?: { http_code: number; message: string };
}

// For the routes that are no gRPC method.

export function get<T>(path: string, signal?: AbortSignal): Promise<T> {
  return json(path, { signal });
}

export function post<T>(path: string, body: unknown, init?: RequestInit): Promise<T> {
  return json(path, { method: 'POST', body: JSON.stringify(body), ...init });
}

/** A path in which every value stays one segment. It is relative, and so lies under the page's base. */
export function route(parts: TemplateStringsArray, ...values: (string | undefined)[]): string {
  return String.raw({ raw: parts }, ...values.map((value = '') => encodeURIComponent(value)));
}

export function restForm(name: MethodName, request: object): { path: string; method: string; body?: string } {
  const { verb: method, path: pattern } = methods[name];
  const rest = new Map<string, unknown>(Object.entries(request));
  const path = pattern.slice(1).replaceAll(/\{(\w+)\}/g, (_, key: string) => {
    const value = rest.get(key);
    rest.delete(key);
    return typeof value === 'string' ? encodeURIComponent(value) : '';
  });
  if (method === 'POST' || method === 'PUT') return { path, method, body: JSON.stringify(Object.fromEntries(rest)) };
  const query = new URLSearchParams([...rest].flatMap(([key, value]) => dotted(key, value))).toString();
  return { path: query ? `${path}?${query}` : path, method };
}

function dotted(key: string, value: unknown): [string, string][] {
  if (isRecord(value)) return Object.entries(value).flatMap(([inner, each]) => dotted(`${key}.${inner}`, each));
  if (value === undefined || value === '') return [];
  return [[key, typeof value === 'string' ? value : JSON.stringify(value)]];
}

async function json<T>(path: string, init: RequestInit): Promise<T> {
  return parseJson(await (await send(path, init)).text().catch(unreachable)) as T;
}

function unreachable(): never {
  throw new ApiError(0, 'The server cannot be reached.');
}

/** Throws `ApiError` unless the answer is a success. */
export async function send(path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(unreachable);
  if (response.ok) return response;
  if (response.status === 401) setSignedOut(true);
  // A proxy's own error page is not JSON.
  const { message } = (await response.json().catch(() => ({}))) as { message?: string };
  throw new ApiError(response.status, message ?? `The server answered with status ${response.status}.`);
}
