import type { ArtifactRepository, WorkflowTemplate } from '@tiphys/core';
import { repositoriesConfigMap, repositoryIn } from '@tiphys/engine';
import { resources, unlessNotFound } from '@tiphys/kube';
import { invalid } from '../errors.ts';
import type { Call } from '../operation.ts';

/** The repository that the controller will choose for a workflow from this template. */
export async function repositoryFor({ metadata, spec }: WorkflowTemplate, call: Call): Promise<ArtifactRepository> {
  const { kube, signal, installation } = call;
  const { artifactRepository = {}, workflowDefaults } = installation.config;
  const reference = spec.artifactRepositoryRef ?? workflowDefaults?.spec?.artifactRepositoryRef;
  const name = reference?.configMap || repositoriesConfigMap;
  for (const namespace of reference ? [metadata.namespace, installation.namespace] : [metadata.namespace]) {
    const configMap = await unlessNotFound(kube.get(resources.configMaps, { namespace, name }, { signal }));
    const found = repositoryIn(configMap, reference?.key);
    if (found) return found.artifactRepository;
  }
  if (reference) throw invalid(`artifactRepositoryRef: no ConfigMap "${name}" has that repository.`);
  return artifactRepository;
}
