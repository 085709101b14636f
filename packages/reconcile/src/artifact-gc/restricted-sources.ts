import type { ArtifactRepository, Template, Workflow, WorkflowSpec, WorkflowTemplateRef } from '@tiphys/core';
import { decode, workflowSpecSchema } from '@tiphys/core';
import { isRestricted, repositoryIn, restrictCollection, storedReferences, type Batch } from '@tiphys/engine';
import { resources, unlessNotFound } from '@tiphys/kube';
import type { Services } from '../services.ts';

/** The workflow from which to build a batch's pod. Under `workflowRestrictions`, its spec and status are not believed. */
export async function collectedWorkflow(services: Services, workflow: Workflow, batch: Batch): Promise<Workflow> {
  const { config, openFields } = services;
  if (!isRestricted(config())) return workflow;
  const read = (reference: WorkflowTemplateRef | undefined): Promise<WorkflowSpec | undefined> =>
    readTemplate(services, workflow.metadata.namespace, reference);

  const templates: Template[] = [];
  for (const reference of storedReferences(workflow.status ?? {})) {
    const found = (await read(reference))?.templates?.find(({ name }) => name === reference.template);
    if (found) templates.push(found);
  }
  const referenced = await read(workflow.spec.workflowTemplateRef);
  const repository = await readRepository(services, workflow);
  return restrictCollection(workflow, batch, { config: config(), openFields, referenced, templates, repository });
}

async function readTemplate(
  { client, signal }: Services,
  namespace: string | undefined,
  { name, clusterScope }: WorkflowTemplateRef = {},
): Promise<WorkflowSpec | undefined> {
  if (!name) return undefined;
  const template = await unlessNotFound(
    clusterScope
      ? client.get(resources.clusterWorkflowTemplates, { name }, { signal })
      : client.get(resources.workflowTemplates, { namespace, name }, { signal }),
  );
  return template && decode(workflowSpecSchema, template.spec).value;
}

/** The status only says which of the repositories that are open to the namespace it was. */
async function readRepository(services: Services, { metadata, status }: Workflow): Promise<ArtifactRepository> {
  const { client, config, controllerNamespace, signal } = services;
  const { configMap: name, namespace, key } = status?.artifactRepositoryRef ?? {};
  if (!name) return config().artifactRepository ?? {};
  if (namespace !== metadata.namespace && namespace !== controllerNamespace) return {};
  const configMap = await unlessNotFound(client.get(resources.configMaps, { namespace, name }, { signal }));
  return repositoryIn(configMap, key)?.artifactRepository ?? {};
}
