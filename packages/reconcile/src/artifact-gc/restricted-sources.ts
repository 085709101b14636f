import type { ArtifactRepository, Template, Workflow, WorkflowSpec, WorkflowTemplateRef } from '@tiphys/core';
import { decode, workflowSpecSchema } from '@tiphys/core';
import { hasCheckedSources, isRestricted, repositoryIn, restrictCollection, storedReferences } from '@tiphys/engine';
import type { Batch, CollectionSources } from '@tiphys/engine';
import { resources, unlessNotFound } from '@tiphys/kube';
import type { Services } from '../services.ts';

/** The workflow from which to build a batch's pod. Under `workflowRestrictions` its spec is not believed, nor the stored sources of one that was adopted. */
export async function collectedWorkflow(services: Services, workflow: Workflow, batch: Batch): Promise<Workflow> {
  const { config, openFields } = services;
  if (!isRestricted(config())) return workflow;
  const { storedWorkflowTemplateSpec, storedTemplates = {}, artifactRepositoryRef } = workflow.status ?? {};
  const sources = hasCheckedSources(workflow)
    ? {
        referenced: storedWorkflowTemplateSpec,
        templates: Object.values(storedTemplates),
        repository: artifactRepositoryRef?.artifactRepository ?? {},
      }
    : await readSources(services, workflow);
  return restrictCollection(workflow, batch, { ...sources, config: config(), openFields });
}

async function readSources(services: Services, workflow: Workflow): Promise<Omit<CollectionSources, 'config'>> {
  const read = (reference: WorkflowTemplateRef | undefined): Promise<WorkflowSpec | undefined> =>
    readTemplate(services, workflow.metadata.namespace, reference);

  const templates: Template[] = [];
  for (const reference of storedReferences(workflow.status ?? {})) {
    const found = (await read(reference))?.templates?.find(({ name }) => name === reference.template);
    if (found) templates.push(found);
  }
  const referenced = await read(workflow.spec.workflowTemplateRef);
  const repository = await readRepository(services, workflow);
  return { referenced, templates, repository };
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
