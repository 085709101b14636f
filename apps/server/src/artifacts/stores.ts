import { openStore, type ArtifactStore } from '@tiphys/artifacts';
import {
  hasLocation,
  locationOf,
  own,
  relocate,
  repositoryLocation,
  Secret,
  secretsOf,
  type Artifact,
  type ArtifactLocation,
  type NodeStatus,
  type Workflow,
} from '@tiphys/core';
import { templateOf } from '@tiphys/engine';
import { resources, unlessNotFound } from '@tiphys/kube';
import type { Call } from '../operation.ts';
import type { Owner } from './key-scope.ts';
import { guardFor } from './policy.ts';

/** Completes a key-only location as the node's pod did: from its template, or else from the workflow's repository. */
export function locate(workflow: Workflow, node: NodeStatus, artifact: Artifact, { installation }: Call): Artifact {
  const ofTemplate = templateOf(workflow, node)?.archiveLocation;
  const repository =
    workflow.status?.artifactRepositoryRef?.artifactRepository ?? installation.config.artifactRepository;
  return relocate(artifact, hasLocation(ofTemplate) ? ofTemplate : repositoryLocation(repository ?? {}));
}

/**
 * Opens a store with Secrets that the caller may read, so nobody gains a credential by naming it in a workflow.
 * `policy.ts` says where the server goes, and when it uses an identity of its own.
 */
export async function openAsCaller(
  given: ArtifactLocation,
  owner: Owner,
  { kube, signal, installation }: Call,
): Promise<ArtifactStore> {
  const { namespace } = owner;
  const location = locationOf(given);
  const declared = [installation.config.artifactRepository ?? {}, ...(await installation.sharedRepositories())];
  const guard = guardFor(location, owner, { declared, namespace: installation.namespace });

  // Read here, where a refusal is still Kubernetes's own and not a failure of the store.
  const secrets = new Map<string | undefined, Record<string, string> | undefined>();
  for (const { name } of secretsOf(location)) {
    if (secrets.has(name)) continue;
    secrets.set(name, (await unlessNotFound(kube.get(resources.secrets, { namespace, name }, { signal })))?.data);
  }
  return openStore(location, {
    signal,
    guard,
    async readSecret({ name, key }) {
      const value = own(secrets.get(name), key);
      if (value === undefined)
        throw new Error(`Secret "${name}" in "${namespace}" has no key "${key}", or does not exist.`);
      return new Secret(Buffer.from(value, 'base64').toString());
    },
  });
}
