// Argo Events' sources and sensors, at Argo's REST routes. Their objects pass through whole, as the caller, so any
// version of Argo Events works. gRPC would need a copy of its types, and no stock client calls it there.
import { queryKeys, readQuery, readRequest, type ListOptions } from '@tiphys/api';
import { isRecord, type KubernetesObject } from '@tiphys/core';
import { isNotFound, KubeError, resources } from '@tiphys/kube';
import { may } from '../../auth/access.ts';
import { ApiError, invalid, required } from '../../errors.ts';
import type { Call, Exchange, PathParameters, Route } from '../../operation.ts';
import { readJson } from '../../transport/json-body.ts';
import { placed } from '../objects.ts';
import { openWatch } from '../watching.ts';
import { eventsKinds, type EventsKind } from './kinds.ts';
import { podLogs } from './logs.ts';

export const argoEventsRoutes: Route[] = eventsKinds.flatMap(routesFor);

function routesFor(kind: EventsKind): Route[] {
  const { resource, segment, field } = kind;
  const [all, streams] = [`/api/v1/${segment}/:namespace`, `/api/v1/stream/${segment}/:namespace`];
  const one = `${all}/:name`;

  function sent({ request, parameters: { namespace, name } }: Exchange): KubernetesObject {
    const body = readJson(request.body);
    const given = required(field, isRecord(body) && isRecord(body[field]) ? body[field] : undefined);
    const object = placed(resource, given as unknown as KubernetesObject, namespace);
    if (name !== undefined && (object.metadata.name ??= name) !== name) {
      throw invalid(`The object's name "${object.metadata.name}" is not the request's, "${name}".`);
    }
    return object;
  }

  /** Kubernetes names no object when it lacks the whole kind. */
  function explained<T>(result: Promise<T>): Promise<T> {
    return result.catch((error: unknown) => {
      if (!(error instanceof KubeError && isNotFound(error)) || error.details?.name) throw error;
      throw new ApiError('NotFound', `This cluster has no ${resource.plural}.argoproj.io. Install Argo Events.`);
    });
  }

  const route = (
    verb: Route['verb'],
    path: string,
    right: string,
    run: (exchange: Exchange, call: Call) => Promise<unknown>,
  ): Route => ({
    verb,
    path,
    access: (parameters: PathParameters) => may(right, resource, parameters),
    handle: async (exchange: Exchange, call: Call) => (await explained(run(exchange, call))) ?? {},
  });

  return [
    route('GET', all, 'list', async (exchange, { kube, signal }) => {
      const { timeoutSeconds: _, ...options } = listOptionsOf(exchange);
      const { items, metadata } = await kube.list(resource, { ...options, ...exchange.parameters, signal });
      return { metadata, items: items.length > 0 ? items : null };
    }),
    route('POST', all, 'create', (exchange, { kube, signal }) => {
      const dryRun = hasDryRun(
        (readJson(exchange.request.body) as { createOptions?: object } | undefined)?.createOptions,
      );
      return kube.create(resource, sent(exchange), { dryRun, signal });
    }),
    route('GET', one, 'get', ({ parameters }, { kube, signal }) => kube.get(resource, parameters, { signal })),
    route('PUT', one, 'update', (exchange, { kube, signal }) => kube.replace(resource, sent(exchange), { signal })),
    route('DELETE', one, 'delete', async (exchange, { kube, signal }) => {
      await kube.delete(resource, exchange.parameters, {
        dryRun: queryOf(exchange).has('deleteOptions.dryRun'),
        signal,
      });
    }),
    {
      verb: 'GET',
      path: streams,
      access: (parameters) => may('watch', resource, parameters),
      stream(exchange, call) {
        const options = listOptionsOf(exchange);
        const { labelSelector, fieldSelector } = options;
        return explained(openWatch(resource, { ...exchange.parameters, labelSelector, fieldSelector }, options, call));
      },
    },
    {
      verb: 'GET',
      path: `${streams}/logs`,
      access: (parameters) => ({ ...may('get', resources.pods, parameters), subresource: 'log' }),
      stream: (exchange, call) => podLogs(kind, exchange.parameters.namespace, queryOf(exchange), call),
    },
  ];
}

function hasDryRun(options: { dryRun?: unknown } = {}): boolean {
  return Array.isArray(options.dryRun) && options.dryRun.length > 0;
}

function queryOf({ request }: Exchange): URLSearchParams {
  return new URLSearchParams(/\?.*/s.exec(request.url)?.[0]);
}

/** Any list request has them under the same name. */
function listOptionsOf(exchange: Exchange): Omit<ListOptions, 'watch' | 'allowWatchBookmarks' | 'sendInitialEvents'> {
  const type = 'event.ListWorkflowEventBindingsRequest';
  const { listOptions = {} } = readRequest(type, readQuery(queryKeys(type), queryOf(exchange))) as {
    listOptions?: ListOptions;
  };
  const { labelSelector, fieldSelector, limit, resourceVersion, resourceVersionMatch, timeoutSeconds } = listOptions;
  return {
    labelSelector,
    fieldSelector,
    limit,
    continue: listOptions.continue,
    resourceVersion,
    resourceVersionMatch,
    timeoutSeconds,
  };
}
