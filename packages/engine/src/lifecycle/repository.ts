import {
  argoKey,
  artifactRepositorySchema,
  decode,
  formatProblems,
  messageOf,
  own,
  readYaml,
  type ArtifactRepository,
  type ConfigMap,
  type WorkflowStatus,
} from '@tiphys/core';
import type { Process } from '../runtime/scheduler.ts';
import { StepError } from '../step-error.ts';
import type { Run } from './run.ts';

type Chosen = NonNullable<WorkflowStatus['artifactRepositoryRef']>;

export const repositoriesConfigMap = 'artifact-repositories';
export const defaultRepositoryAnnotation = argoKey('default-artifact-repository');

/** The repository that the workflow names, else its namespace's default, else the controller's. */
export function* chooseRepository(run: Run): Process<Chosen> {
  const reference = run.globals.fill(run.spec.artifactRepositoryRef, 'artifactRepositoryRef');
  const name = reference?.configMap || repositoriesConfigMap;
  const namespaces = new Set([run.identity.namespace, ...(reference ? [run.settings.controllerNamespace] : [])]);
  for (const namespace of namespaces) {
    const configMap = yield* run.outbox.ask('getConfigMap', {
      namespace,
      name,
      ...(reference && { needs: { key: reference.key, as: 'repository' } }),
    });
    const found = repositoryIn(configMap, reference?.key);
    if (found) return { configMap: name, namespace, ...found };
  }
  if (!reference) return { default: true, artifactRepository: run.config.artifactRepository ?? {} };
  const wanted = reference.key
    ? `the key "${reference.key}"`
    : `a key named by the annotation ${defaultRepositoryAnnotation}`;
  throw new StepError(`artifactRepositoryRef: no ConfigMap "${name}" in ${[...namespaces].join(' or ')} has ${wanted}`);
}

/** The repository under a key or, without one, under the ConfigMap's default key. Throws a StepError for a bad one. */
export function repositoryIn(
  configMap: ConfigMap | undefined,
  wanted: string | undefined,
): { key: string; artifactRepository: ArtifactRepository } | undefined {
  const key = wanted || configMap?.metadata.annotations?.[defaultRepositoryAnnotation];
  if (!configMap || !key || own(configMap.data, key) === undefined) return undefined;
  return { key, artifactRepository: readRepository(configMap, key) };
}

function readRepository({ data, metadata }: ConfigMap, key: string): ArtifactRepository {
  try {
    const { value, problems } = decode(artifactRepositorySchema, readYaml(own(data, key) ?? '') ?? {});
    if (problems.length > 0) throw new StepError(formatProblems(problems));
    return value;
  } catch (error) {
    throw new StepError(
      `the artifact repository "${key}" in ConfigMap ${metadata.name} is invalid: ${messageOf(error)}`,
    );
  }
}
