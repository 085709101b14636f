import {
  agentLimits,
  messageOf,
  own,
  resultLeftOutNote,
  Secret,
  type HttpTemplate,
  type KeySelector,
} from '@tiphys/core';
import { evaluateCondition, variablesOf, type ValueMap } from '@tiphys/expr';
import { resources, unlessNotFound, type Clock, type KubeClient } from '@tiphys/kube';
import { canonicalHeader, NetworkError } from '@tiphys/net/http';
import pLimit from 'p-limit';
import { retrying } from '../retrying.ts';
import type { TaskContext, TaskResult, TaskRunner } from '../task.ts';
import { idempotencyHeader, idempotencyKey } from './idempotency-key.ts';
import type { HttpResponse, SendHttp } from './send.ts';

export interface HttpRunnerOptions {
  client: KubeClient;
  clock: Clock;
  /** Where the Secrets of headers are. */
  namespace: string;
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

async function runHttp(
  options: HttpRunnerOptions,
  http: HttpTemplate,
  { attemptId, signal }: TaskContext,
): Promise<TaskResult> {
  signal.throwIfAborted();
  const { url, insecureSkipVerify, timeoutSeconds = 0 } = http;
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? '')) throw new Error(`"${url}" is not an http:// or https:// URL`);
  const method = http.method || 'GET';
  const headers = await readHeaders(options, http, signal);
  const bytes = http.bodyFrom?.bytes;
  const body = bytes ? Buffer.from(bytes, 'base64') : Buffer.from(http.body ?? '');

  const response = await options
    .send({
      url,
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

async function readHeaders(
  options: HttpRunnerOptions,
  { headers = [] }: HttpTemplate,
  signal: AbortSignal,
): Promise<Header[]> {
  const read: Header[] = [];
  for (const { name, value = '', valueFrom } of headers) {
    const content = valueFrom?.secretKeyRef ? await readSecret(options, valueFrom.secretKeyRef, signal) : value;
    if (content !== undefined) read.push([canonicalHeader(name), content]);
  }
  return read;
}

async function readSecret(
  { client, clock, namespace }: HttpRunnerOptions,
  { name, key, optional }: KeySelector,
  signal: AbortSignal,
): Promise<Secret | undefined> {
  const secret = await unlessNotFound(
    retrying(() => client.get(resources.secrets, { namespace, name }, { signal }), { clock, signal }),
  );
  const encoded = own(secret?.data, key);
  // A Secret made with `echo` ends in a newline, which no header may hold.
  if (encoded !== undefined) return new Secret(Buffer.from(encoded, 'base64').toString().trim());
  if (optional) return undefined;
  throw new Error(
    secret ? `Secret "${name}" has no key "${key}"` : `Secret "${name}" does not exist in namespace "${namespace}"`,
  );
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
