import { messageOf, type ArtifactRepository } from '@tiphys/core';
import { repositoriesConfigMap, repositoryIn } from '@tiphys/engine';
import { isForbidden, isNotFound, resources, type Logger } from '@tiphys/kube';
import type { LibraryClient } from '@tiphys/kube/library';
import { LRUCache } from 'lru-cache';

/** Reads the repositories in the ConfigMap `artifact-repositories` of the installation's namespace. An edit counts within 10 s. */
export function sharedRepositories(
  own: LibraryClient,
  namespace: string,
  logger: Logger,
): () => Promise<ArtifactRepository[]> {
  async function read(name: string): Promise<ArtifactRepository[]> {
    const configMap = await own.get(resources.configMaps, { namespace, name }).catch((error: unknown) => {
      if (isForbidden(error)) logger.warn({ cause: messageOf(error) }, 'Could not read the artifact repositories');
      else if (!isNotFound(error)) throw error;
      return undefined;
    });
    return Object.keys(configMap?.data ?? {}).flatMap((key) => {
      try {
        return repositoryIn(configMap, key)?.artifactRepository ?? [];
      } catch (error) {
        logger.warn({ cause: messageOf(error) }, 'An artifact repository is left out');
        return [];
      }
    });
  }
  const cache = new LRUCache<string, ArtifactRepository[]>({ max: 1, ttl: 10_000, fetchMethod: read });
  return () => cache.forceFetch(repositoriesConfigMap);
}
