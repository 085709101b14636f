import { openStore, type ArtifactStore } from '@tiphys/artifacts';
import {
  hasLocation,
  own,
  relocate,
  repositoryLocation,
  Secret,
  secretsOf,
  storeOf,
  templateNameOf,
  type Artifact,
  type ArtifactLocation,
  type NodeStatus,
  type StoreKind,
  type Template,
  type Workflow,
} from '@tiphys/core';
import { applyTemplateDefaults } from '@tiphys/engine';
import { resources, unlessNotFound } from '@tiphys/kube';
import { ApiError } from '../errors.ts';
import type { Call } from '../operation.ts';

/** Completes a key-only location as the node's pod did: from its template, or else from the workflow's repository. */
export function locate(workflow: Workflow, node: NodeStatus, artifact: Artifact, { installation }: Call): Artifact {
  const ofTemplate = templateOf(workflow, node)?.archiveLocation;
  const repository =
    workflow.status?.artifactRepositoryRef?.artifactRepository ?? installation.config.artifactRepository;
  return relocate(artifact, hasLocation(ofTemplate) ? ofTemplate : repositoryLocation(repository ?? {}));
}

function templateOf({ spec, status }: Workflow, node: NodeStatus): Template | undefined {
  const { templateRef: ref, templateScope } = node;
  const name = templateNameOf(node);
  const scope = ref ? `${ref.clusterScope ? 'cluster' : 'namespaced'}/${ref.name}` : templateScope;
  const { templates, templateDefaults } = status?.storedWorkflowTemplateSpec ?? spec;
  const template = own(status?.storedTemplates, `${scope}/${name}`) ?? templates?.find((found) => found.name === name);
  return template && applyTemplateDefaults(template, templateDefaults);
}

/** The server has no git and no plugins, and fetching any URL for a user would lend them its place in the network. */
const notServed: Partial<Record<StoreKind, string>> = {
  http: 'Fetch it from its URL.',
  git: 'Clone its repository.',
  plugin: "Fetch it from the plugin's store.",
  oss: 'Use the s3 store.',
  hdfs: 'Use the s3 store.',
};

/** Opens a store with Secrets that the caller may read, so nobody gains a credential by naming it in a workflow. */
export async function openAsCaller(
  location: ArtifactLocation,
  namespace: string | undefined,
  { kube, signal }: Call,
): Promise<ArtifactStore> {
  const kind = storeOf(location);
  const remedy = kind && notServed[kind];
  if (remedy) throw new ApiError('Unimplemented', `The server does not serve ${kind} artifacts. ${remedy}`);

  // Read here, where a refusal is still Kubernetes's own and not a failure of the store.
  const secrets = new Map<string | undefined, Record<string, string> | undefined>();
  for (const { name } of secretsOf(location)) {
    if (secrets.has(name)) continue;
    secrets.set(name, (await unlessNotFound(kube.get(resources.secrets, { namespace, name }, { signal })))?.data);
  }
  return openStore(location, {
    signal,
    async readSecret({ name, key }) {
      const value = own(secrets.get(name), key);
      if (value === undefined)
        throw new Error(`Secret "${name}" in "${namespace}" has no key "${key}", or does not exist.`);
      return new Secret(Buffer.from(value, 'base64').toString());
    },
  });
}
