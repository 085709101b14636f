import multipart from '@fastify/multipart';
import {
  hasBody,
  methodNames,
  methods,
  queryKeys,
  readQuery,
  writeResponse,
  type Method,
  type MethodName,
} from '@tiphys/api';
import { isRecord, limits } from '@tiphys/core';
import Fastify, { type FastifyError, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import type { HeaderOf } from '../auth/credentials.ts';
import type { Caller } from '../auth/modes.ts';
import { isWebhook, type Delivery } from '../auth/webhooks.ts';
import { ApiError, invalid, required } from '../errors.ts';
import type { Arrival, Gateway } from '../gateway.ts';
import type { CallEnd } from '../observability.ts';
import type { PathParameters, Route } from '../operation.ts';
import { argoVersion } from '../version.ts';
import { browserPolicyHook, type BrowserPolicy } from './browser-policy.ts';
import { readJson } from './json-body.ts';
import { sendStream } from './rest-stream.ts';

/** A webhook is read before its sender is known, so an event gets less room than other requests. */
const eventBytes = 2 * 1024 * 1024;

const callEnds = new WeakMap<FastifyRequest, CallEnd>();

export interface RestOptions {
  gateway: Gateway;
  routes: readonly Route[];
  /** Begins and ends with a slash. */
  basePath: string;
  browserPolicy?: BrowserPolicy;
}

/** The REST form of every method, and the plain routes. Nothing else may register a route, so each has an access rule. */
export async function restApp(options: RestOptions): Promise<FastifyInstance['routing']> {
  const { gateway, routes, basePath, browserPolicy = {} } = options;
  const sendError = (error: unknown, request: FastifyRequest, reply: FastifyReply): void => {
    const operation = `${request.method} ${request.routeOptions.url}`;
    const { code, message, httpStatus } = gateway.explain(fromFastify(error, request), operation);
    callEnds.get(request)?.(code);
    if (httpStatus === 429) reply.header('Retry-After', 1);
    reply.code(httpStatus).type('application/json').send({ code, message });
  };
  const app = Fastify({
    bodyLimit: limits.fileBytes,
    exposeHeadRoutes: false,
    routerOptions: { maxParamLength: 1024 },
    frameworkErrors: sendError,
    // Some proxies take the base path off and some leave it on.
    rewriteUrl: ({ url = '/' }) => (url.startsWith(basePath) ? url.slice(basePath.length - 1) : url),
  });
  app.setErrorHandler(sendError);
  app.decorateRequest('caller');
  app.addHook('onRequest', browserPolicyHook(browserPolicy));
  app.addHook('onRequest', async (request, reply) => {
    reply.headers({ 'X-Content-Type-Options': 'nosniff', 'Cache-Control': 'no-store' });
    // Here and not in a handler, which would first read the body.
    if (!request.is404) return;
    const status = request.url.startsWith('/api/') ? 'Unimplemented' : 'NotFound';
    throw new ApiError(status, `Tiphys has no route ${request.method} ${request.url.split('?')[0]}.`);
  });

  // What a handler left unread would hold up the connection's next request.
  app.addHook('onResponse', async ({ raw }) => void raw.unpipe().resume());

  // The stock CLI sends no content type, and curl a wrong one.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  await app.register(multipart);

  for (const name of methodNames) addMethod(app, gateway, name);
  for (const route of routes) addRoute(app, gateway, route);
  await app.ready();
  return (request, response) => app.routing(request, response);
}

function addMethod(app: FastifyInstance, gateway: Gateway, name: MethodName): void {
  const method: Method = methods[name];
  const keys = hasBody(method) ? [] : queryKeys(method.request);
  const takesWebhooks = name === 'ReceiveEvent';
  app.route({
    method: method.verb,
    url: method.path.replaceAll(/\{(\w+)\}/g, ':$1'),
    bodyLimit: takesWebhooks ? eventBytes : undefined,
    onRequest: [measuring(gateway, name), admitting(gateway, takesWebhooks)],
    async handler(request, reply) {
      const caller = callerOf(request) ?? (await gateway.admitWebhook(deliveryOf(request)));
      const query = new URLSearchParams(/\?.*/s.exec(request.url)?.[0]);
      const given = hasBody(method) ? readBody(method, request.body) : readQuery(keys, query);
      const closed = closeSignal(reply);
      const result = await gateway.invoke(
        name,
        { ...given, ...parametersOf(request) },
        caller,
        closed,
        request.headers,
      );
      reply.header('Grpc-Metadata-Argo-Version', argoVersion);
      // For an editor, which would otherwise save an object less the values that typed clients cannot decode.
      if (!method.streams && query.get('asStored') === 'true') return result;
      if (!method.streams) return withNullForNoItems(writeResponse(method.response, result));
      const explain = (error: unknown): ApiError => {
        const explained = gateway.explain(error, name);
        callEnds.get(request)?.(explained.code);
        return explained;
      };
      return sendStream(reply, result as AsyncIterable<object>, { type: method.response, closed, explain });
    },
  });
}

/** As Argo writes an empty list. Its clients test for null before they read the first item. */
function withNullForNoItems(response: Record<string, unknown>): Record<string, unknown> {
  return Array.isArray(response.items) && response.items.length === 0 ? { ...response, items: null } : response;
}

function addRoute(app: FastifyInstance, gateway: Gateway, route: Route): void {
  app.route({
    method: route.verb,
    url: route.path,
    onRequest: route.access === 'public' ? [] : admitting(gateway),
    async handler(request, reply) {
      const exchange = { request, reply, parameters: parametersOf(request) };
      if (route.access === 'public') return route.handle(exchange);
      const call = await gateway.authorize(
        callerOf(request),
        route.access,
        exchange.parameters,
        closeSignal(reply),
        request.headers,
      );
      if (!('stream' in route)) return route.handle(exchange, call);
      const messages = await route.stream(exchange, { ...call, signal: gateway.untilStopping(call.signal) });
      return sendStream(reply, messages, {
        closed: call.signal,
        explain: (error) => gateway.explain(error, route.path),
      });
    },
  });
}

function measuring(
  gateway: Gateway,
  name: MethodName,
): (request: FastifyRequest, reply: FastifyReply) => Promise<void> {
  return async (request, { raw }) => {
    const end = gateway.measure(name);
    callEnds.set(request, end);
    raw.once('close', () => end(raw.writableEnded ? 0 : gone.code));
  };
}

function admitting(
  gateway: Gateway,
  takesWebhooks = false,
): (request: FastifyRequest, reply: FastifyReply) => Promise<void> {
  return async (request, reply) => {
    const arrival: Arrival = {
      address: request.ip,
      header: headerOf(request),
      changesState: request.method !== 'GET',
      tell: (headers) => void reply.headers(headers),
    };
    if (takesWebhooks && isWebhook(arrival.header)) await gateway.limit(arrival);
    else request.setDecorator('caller', await gateway.admit(arrival));
  };
}

function headerOf({ headers }: FastifyRequest): HeaderOf {
  return (name) => headers[name]?.toString();
}

function deliveryOf(request: FastifyRequest): Delivery {
  const namespace = required('namespace', parametersOf(request).namespace);
  return { namespace, header: headerOf(request), body: Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0) };
}

function callerOf(request: FastifyRequest): Caller {
  return request.getDecorator<Caller>('caller');
}

function parametersOf(request: FastifyRequest): PathParameters {
  return Object.fromEntries(Object.entries(request.params as PathParameters).filter(([, value]) => value !== ''));
}

function readBody(method: Method, body: unknown): Record<string, unknown> {
  const json = readJson(body);
  if (json === undefined) return {};
  if (method.body) return { [method.body]: json };
  if (!isRecord(json)) throw invalid('The body must be a JSON object.');
  return json;
}

/** Made once, since every call ends with it. */
const gone = new ApiError('Canceled', 'The caller has gone.');

function closeSignal({ raw, request }: FastifyReply): AbortSignal {
  const closed = new AbortController();
  // The caller may have left while it was being authenticated.
  if (request.socket.destroyed) closed.abort(gone);
  raw.once('close', () => closed.abort(gone));
  return closed.signal;
}

/** Fastify refuses a request that is too large or badly framed before any handler sees it. */
function fromFastify(error: unknown, { routeOptions }: FastifyRequest): unknown {
  const { code, statusCode = 500, message } = error as FastifyError;
  if (code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    return new ApiError(
      'ResourceExhausted',
      `The body is larger than the limit of ${routeOptions.bodyLimit} bytes.`,
      413,
    );
  }
  return statusCode < 500 ? new ApiError('InvalidArgument', message, statusCode) : error;
}
