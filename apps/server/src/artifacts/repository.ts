import {
  argoKey,
  artifactRepositorySchema,
  decode,
  formatProblems,
  own,
  readYaml,
  type ArtifactRepository,
  type WorkflowTemplate,
} from '@tiphys/core';
import { resources, unlessNotFound } from '@tiphys/kube';
import { invalid } from '../errors.ts';
import type { Call } from '../operation.ts';

/** The repository that a workflow from this template will use. */
export async function repositoryFor({ metadata, spec }: WorkflowTemplate, call: Call): Promise<ArtifactRepository> {
  const { artifactRepository = {}, workflowDefaults } = call.installation.config;
  const ref = spec.artifactRepositoryRef ?? workflowDefaults?.spec?.artifactRepositoryRef;
  const name = ref?.configMap || 'artifact-repositories';
  const configMap = await unlessNotFound(call.kube.get(resources.configMaps, { namespace: metadata.namespace, name }));
  const key = ref?.key || configMap?.metadata.annotations?.[argoKey('default-artifact-repository')];
  const yaml = key === undefined ? undefined : own(configMap?.data, key);
  if (yaml === undefined && !ref) return artifactRepository;
  if (yaml === undefined) throw invalid(`ConfigMap "${name}" has no artifact repository "${key ?? 'default'}".`);
  const { value, problems } = decode(artifactRepositorySchema, readYaml(yaml));
  if (problems.length > 0) throw invalid(`ConfigMap "${name}", key "${key}": ${formatProblems(problems)}`);
  return value;
}
