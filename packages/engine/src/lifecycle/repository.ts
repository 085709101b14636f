import { argoKey, artifactRepositorySchema, decode, formatProblems, messageOf, own, readYaml } from '@tiphys/core';
import type { ArtifactRepository, ConfigMap, WorkflowStatus } from '@tiphys/core';
import type { Run } from '../run/run.ts';
import type { Process } from '../run/scheduler.ts';
import { StepError } from '../step-error.ts';

type Chosen = NonNullable<WorkflowStatus['artifactRepositoryRef']>;

const defaultConfigMap = 'artifact-repositories';
const defaultKeyAnnotation = argoKey('default-artifact-repository');

/** The repository that the workflow names, else its namespace's default, else the controller's. */
export function* chooseRepository(run: Run): Process<Chosen> {
  const reference = run.globals.fill(run.spec.artifactRepositoryRef, 'artifactRepositoryRef');
  const name = reference?.configMap || defaultConfigMap;
  const namespaces = new Set([run.identity.namespace, ...(reference ? [run.settings.controllerNamespace] : [])]);
  for (const namespace of namespaces) {
    const configMap = yield* run.outbox.ask('getConfigMap', { namespace, name });
    const key = reference?.key || configMap?.metadata.annotations?.[defaultKeyAnnotation];
    if (configMap && key && own(configMap.data, key) !== undefined) {
      return { configMap: name, key, namespace, artifactRepository: readRepository(configMap, key) };
    }
  }
  if (!reference) return { default: true, artifactRepository: run.config.artifactRepository ?? {} };
  const wanted = reference.key ? `the key "${reference.key}"` : `a key named by the annotation ${defaultKeyAnnotation}`;
  throw new StepError(`artifactRepositoryRef: no ConfigMap "${name}" in ${[...namespaces].join(' or ')} has ${wanted}`);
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
