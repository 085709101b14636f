import type { CreateSyncLimitRequest, SyncLimitResponse } from '@tiphys/api';
import { resources } from '@tiphys/kube';
import { may, type Permission } from '../../auth/access.ts';
import { ApiError, invalid, required } from '../../errors.ts';
import type { Call, Operations } from '../../operation.ts';
import { configMapLimit, databaseLimit, type Limit } from './limits.ts';

type Request = CreateSyncLimitRequest;

const database = 1;

/** A limit in the database is no Kubernetes object, so the right to workflows in its namespace stands in. */
function access(onConfigMap: string[], onWorkflows: string[]): (request: Request) => Permission {
  return ({ type, namespace, cmName }) =>
    type === database
      ? may(onWorkflows, resources.workflows, { namespace })
      : may(onConfigMap, resources.configMaps, { namespace, name: cmName });
}

export const syncService: Operations = {
  CreateSyncLimit: {
    access: access(['create', 'update'], ['create']),
    async run(request, call) {
      const limit = await limitOf(request, call);
      if (await limit.create(sizeOf(request))) return answer(request, request.limit);
      throw new ApiError('AlreadyExists', `${limit.title} already exists. Update it instead.`);
    },
  },
  GetSyncLimit: {
    access: access(['get'], ['get']),
    async run(request, call) {
      const limit = await limitOf(request, call);
      return answer(request, (await limit.get()) ?? notFound(limit));
    },
  },
  UpdateSyncLimit: {
    access: access(['update'], ['update', 'patch']),
    async run(request, call) {
      const limit = await limitOf(request, call);
      return (await limit.update(sizeOf(request))) ? answer(request, request.limit) : notFound(limit);
    },
  },
  DeleteSyncLimit: {
    access: access(['update'], ['delete']),
    async run(request, call) {
      const limit = await limitOf(request, call);
      return (await limit.delete()) ? {} : notFound(limit);
    },
  },
};

async function limitOf(request: Request, call: Call): Promise<Limit> {
  const namespace = required('namespace', request.namespace);
  const key = required('key', request.key);
  if (request.type === database) return databaseLimit(namespace, key, call);
  if (request.type) throw invalid('type must be CONFIGMAP or DATABASE');
  return configMapLimit({ namespace, name: required('cmName', request.cmName) }, key, call);
}

function sizeOf({ limit = 0 }: Request): number {
  if (limit <= 0) throw invalid('limit must be greater than zero');
  return limit;
}

function answer({ type, namespace, cmName, key }: Request, limit: number | undefined): SyncLimitResponse {
  return { type, namespace, cmName, key, limit };
}

function notFound({ title }: Limit): never {
  throw new ApiError('NotFound', `${title} was not found. Create it first.`);
}
