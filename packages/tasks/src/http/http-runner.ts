import { agentLimits, messageOf, resultLeftOutNote, Secret, type HttpTemplate, type KeySelector } from '@tiphys/core';
import { evaluateCondition, variablesOf, type ValueMap } from '@tiphys/expr';
import type { Clock } from '@tiphys/kube';
import { canonicalHeader, NetworkError } from '@tiphys/net/http';
import pLimit from 'p-limit';
import type { TaskContext, TaskResult, TaskRunner } from '../task.ts';
import { idempotencyHeader, idempotencyKey } from '@tiphys/net/idempotency-key';
import type { HttpResponse, SendHttp } from './send.ts';

export interface HttpRunnerOptions {
  /** Gives undefined for an optional key that is missing. */
  readSecretKey(selector: KeySelector, signal: AbortSignal): Promise<string | undefined>;
  clock: Clock;
  send: SendHttp;
  proxyEnv?: NodeJS.ProcessEnv;
}

type Header = readonly [name: string, value: string | Secret];

/** About 24 days; Node's timers go no further. */
const longestTimeoutMs = 2 ** 31 - 1;
const concurrentRequests = 64;

export function httpRunner(options: HttpRunnerOptions): TaskRunner {
  const limit = pLimit(concurrentRequests);
  return ({ http = { url: '' } }, context) => limit(() => runHttp(options, http, context));
}

async function runHttp(options: HttpRunnerOptions, http: HttpTemplate, context: TaskContext): Promise<TaskResult> {
  const { attemptId, signal, secrets } = context;
  signal.throwIfAborted();
  const { url, insecureSkipVerify, timeoutSeconds = 0 } = http;
  const target = secrets?.fill(url, trimmed) ?? url;
  if (!/^https?:$/.test(URL.parse(target)?.protocol ?? ''))
    throw new Error(`"${url}" is not an http:// or https:// URL`);
  const method = http.method || 'GET';
  const headers = await readHeaders(options, http, context);
  const bytes = http.bodyFrom?.bytes;
  const body = bytes ? Buffer.from(bytes, 'base64') : Buffer.from(secrets?.fill(http.body) ?? http.body ?? '');

  const response = await options
    .send({
      url: target,
      method,
      headers: {
        'User-Agent': ['tiphys'],
        [idempotencyHeader]: [idempotencyKey(attemptId)],
        ...byName(headers, (secret) => secret.reveal()),
      },
      sensitiveHeaders: headers.flatMap(([name, value]) => (value instanceof Secret ? [name] : [])),
      // A server may refuse a key that comes again with another request. One that the step sets is its own affair.
      methodHeaders: headers.some(([name]) => name === idempotencyHeader) ? [] : [idempotencyHeader],
      body: body.length > 0 ? body : undefined,
      insecureSkipVerify,
      proxyEnv: options.proxyEnv,
      timeoutMs: Math.min(timeoutSeconds > 0 ? timeoutSeconds * 1000 : Infinity, longestTimeoutMs),
      maxBodyBytes: agentLimits.responseBody,
      signal,
    })
    .catch((error: unknown) => {
      throw error instanceof NetworkError ? new Error(`${method} ${url}: ${error.message}`) : error;
    });
  const request = {
    method,
    url,
    body: http.body ?? '',
    bodyBytes: bytes ? [...body] : null,
    headers: byName(headers, String),
  };
  const message = failureOf(http, request, response, options.clock);
  const phase = message ? 'Failed' : 'Succeeded';
  if (!response.isBinary) return { phase, message, outputs: { result: response.body } };
  const note = `${resultLeftOutNote}the response's body is not UTF-8. Fetch it as an http artifact.`;
  return { phase, message: message ? `${message}; ${note}` : note };
}

/** A Secret made with `echo` ends in a newline, which no header or URL may hold. */
const trimmed = (value: string): string => value.trim();

async function readHeaders(
  options: HttpRunnerOptions,
  { headers = [] }: HttpTemplate,
  { secrets, signal }: TaskContext,
): Promise<Header[]> {
  const read: Header[] = [];
  for (const { name, value = '', valueFrom: { secretKeyRef } = {} } of headers) {
    const hidden = secretKeyRef
      ? await options.readSecretKey(secretKeyRef, signal)
      : secrets?.areIn(value) && secrets.fill(value, trimmed);
    if (typeof hidden === 'string') read.push([canonicalHeader(name), new Secret(trimmed(hidden))]);
    else if (!secretKeyRef) read.push([canonicalHeader(name), value]);
  }
  return read;
}

function byName(headers: readonly Header[], show: (secret: Secret) => string): Record<string, string[]> {
  const groups = [...Map.groupBy(headers, ([name]) => name)];
  return Object.fromEntries(
    groups.map(([name, group]) => [name, group.map(([, value]) => (value instanceof Secret ? show(value) : value))]),
  );
}

function failureOf(
  { successCondition }: HttpTemplate,
  request: ValueMap,
  response: HttpResponse,
  clock: Clock,
): string | undefined {
  const { statusCode, body, headers } = response;
  if (!successCondition)
    return statusCode >= 200 && statusCode < 300 ? undefined : `received non-2xx response code: ${statusCode}`;
  const variables = variablesOf({ request, response: { statusCode, body, headers } });
  const environment = { variables, now: () => clock.now(), random: () => clock.random(), budget: undefined };
  try {
    const holds = evaluateCondition(successCondition, environment, { helpers: false });
    return holds ? undefined : `successCondition '${successCondition}' evaluated false`;
  } catch (error) {
    return `successCondition '${successCondition}' cannot be evaluated: ${messageOf(error)}`;
  }
}
