import type {
  WorkflowTemplateCreateRequest,
  WorkflowTemplateDeleteRequest,
  WorkflowTemplateGetRequest,
  WorkflowTemplateListRequest,
} from '@tiphys/api';
import type { CronWorkflow, WorkflowTemplate } from '@tiphys/core';
import { progressAnnotation } from '@tiphys/engine';
import { metadataOf, type ObjectList, type Resource } from '@tiphys/kube';
import { may, type Permission } from '../auth/access.ts';
import { actorLabels, isCreatorLabel } from '../auth/identity.ts';
import { invalid, required } from '../errors.ts';
import type { Call, Handler } from '../operation.ts';
import { createObject, deleteObject, getObject, listObjects, namespaceFor, placed, withInstance } from './objects.ts';
import { validated } from './validation.ts';

/** A request that carries its object in the field `Field`. */
type WriteRequest<T, Field extends string> = Omit<WorkflowTemplateCreateRequest, 'template'> & {
  name?: string;
} & Partial<Record<Field, T>>;

interface SpecOperations<T, Field extends string> {
  create: Handler<WriteRequest<T, Field>, T>;
  lint: Handler<WriteRequest<T, Field>, T>;
  update: Handler<WriteRequest<T, Field>, T>;
  get: Handler<WorkflowTemplateGetRequest, T>;
  list: Handler<WorkflowTemplateListRequest, ObjectList<T>>;
  delete: Handler<WorkflowTemplateDeleteRequest, object>;
}

/** What the services of templates, cluster templates and CronWorkflows have in common. */
export function operationsOn<T extends WorkflowTemplate | CronWorkflow, Field extends string>(
  resource: Resource<T>,
  field: Field,
): SpecOperations<T, Field> {
  type Request = WriteRequest<T, Field>;
  const objectOf = (request: Partial<Record<Field, T>>): T | undefined => request[field];

  function mayWrite(verbs: string | string[], request: Request): Permission {
    const { namespace, name } = request;
    return may(verbs, resource, {
      namespace: resource.namespaced ? namespaceFor(namespace, objectOf(request)) : undefined,
      name,
    });
  }

  function checked(request: Request, call: Call, lint = false): Promise<T> {
    return validated(placed(resource, required(field, objectOf(request)), request.namespace), call, { lint });
  }

  async function update(request: Request, call: Call): Promise<T> {
    const given = await checked(request, call);
    const { metadata } = given;
    if (request.name && request.name !== metadata.name) {
      throw invalid(`The ${resource.kind}'s name "${metadata.name}" is not the request's, "${request.name}".`);
    }
    const current = await getObject(resource, metadata, call);
    const labels = Object.fromEntries([
      ...Object.entries(metadata.labels ?? {}).filter(([key]) => !isCreatorLabel(key)),
      ...Object.entries(current.metadata.labels ?? {}).filter(([key]) => isCreatorLabel(key)),
      ...Object.entries(actorLabels(call.identity, 'Update')),
    ]);
    // A CronWorkflow's status and progress say which slots have run, and must outlive an edit.
    const status = 'status' in current ? { status: current.status } : {};
    const progress = current.metadata.annotations?.[progressAnnotation];
    const annotations = progress ? { ...metadata.annotations, [progressAnnotation]: progress } : metadata.annotations;
    const updated = { ...given, ...status, metadata: { ...metadata, annotations, labels: withInstance(labels, call) } };
    return call.kube.replace(resource, updated, { signal: call.signal });
  }

  async function remove(request: WorkflowTemplateDeleteRequest, call: Call): Promise<object> {
    await deleteObject(resource, await getObject(metadataOf(resource), request, call), request.deleteOptions, call);
    return {};
  }

  return {
    create: {
      access: (request) => mayWrite('create', request),
      run: async (request, call) =>
        createObject(resource, await checked(request, call), request.createOptions ?? {}, call),
    },
    lint: {
      access: (request) => mayWrite(['get', 'create'], request),
      run: (request, call) => checked(request, call, true),
    },
    update: {
      access: (request) => mayWrite('update', { name: objectOf(request)?.metadata?.name, ...request }),
      run: update,
    },
    get: {
      access: (request) => may('get', resource, request),
      run: (request, call) => getObject(resource, request, call),
    },
    list: {
      access: ({ namespace }) => may('list', resource, { namespace }),
      async run(request, call) {
        const { metadata, items } = await listObjects(resource, request, call);
        return { metadata, items: items.filter((item) => item.metadata.name?.includes(request.namePattern ?? '')) };
      },
    },
    delete: { access: (request) => may('delete', resource, request), run: remove },
  };
}
