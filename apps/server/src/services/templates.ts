import type {
  WorkflowTemplateCreateRequest,
  WorkflowTemplateDeleteRequest,
  WorkflowTemplateUpdateRequest,
} from '@tiphys/api';
import type { WorkflowTemplate } from '@tiphys/core';
import { metadataOf, resources, type Resource } from '@tiphys/kube';
import { may, type Permission } from '../auth/access.ts';
import { actorLabels, isCreatorLabel } from '../auth/identity.ts';
import { invalid, required } from '../errors.ts';
import type { Call, Operation, Operations } from '../operation.ts';
import { createObject, deleteObject, getObject, listObjects, namespaceFor, placed, withInstance } from './objects.ts';
import { validated } from './validation.ts';

type Verb = 'Create' | 'Get' | 'Update' | 'Delete' | 'Lint';
type TemplateOperations = { [V in Verb as Lowercase<V>]: Operation<`${V}WorkflowTemplate`> } & {
  list: Operation<'ListWorkflowTemplates'>;
};

/** The two services differ only in their resource. */
function operationsOn(resource: Resource<WorkflowTemplate>): TemplateOperations {
  function mayWrite(verbs: string | string[], request: WorkflowTemplateUpdateRequest): Permission {
    const { namespace, name, template } = request;
    return may(verbs, resource, {
      namespace: resource.namespaced ? namespaceFor(namespace, template) : undefined,
      name,
    });
  }

  function checked(
    { template, namespace }: WorkflowTemplateCreateRequest,
    call: Call,
    lint = false,
  ): Promise<WorkflowTemplate> {
    return validated(placed(resource, required('template', template), namespace), call, { lint });
  }

  async function update(request: WorkflowTemplateUpdateRequest, call: Call): Promise<WorkflowTemplate> {
    const template = await checked(request, call);
    const { metadata } = template;
    if (request.name && request.name !== metadata.name) {
      throw invalid(`The template's name "${metadata.name}" is not the request's, "${request.name}".`);
    }
    const current = await getObject(metadataOf(resource), metadata, call);
    const labels = Object.fromEntries([
      ...Object.entries(metadata.labels ?? {}).filter(([key]) => !isCreatorLabel(key)),
      ...Object.entries(current.metadata.labels ?? {}).filter(([key]) => isCreatorLabel(key)),
      ...Object.entries(actorLabels(call.identity, 'Update')),
    ]);
    const updated = { ...template, metadata: { ...metadata, labels: withInstance(labels, call) } };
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
      access: (request) => mayWrite('update', { name: request.template?.metadata?.name, ...request }),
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

const namespaced = operationsOn(resources.workflowTemplates);
const clusterWide = operationsOn(resources.clusterWorkflowTemplates);

export const templateService: Operations = {
  CreateWorkflowTemplate: namespaced.create,
  GetWorkflowTemplate: namespaced.get,
  ListWorkflowTemplates: namespaced.list,
  UpdateWorkflowTemplate: namespaced.update,
  DeleteWorkflowTemplate: namespaced.delete,
  LintWorkflowTemplate: namespaced.lint,
};

export const clusterTemplateService: Operations = {
  CreateClusterWorkflowTemplate: clusterWide.create,
  GetClusterWorkflowTemplate: clusterWide.get,
  ListClusterWorkflowTemplates: clusterWide.list,
  UpdateClusterWorkflowTemplate: clusterWide.update,
  DeleteClusterWorkflowTemplate: clusterWide.delete,
  LintClusterWorkflowTemplate: clusterWide.lint,
};
