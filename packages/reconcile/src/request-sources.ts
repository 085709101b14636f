import { pendingRequests, readRequest, type RequestOptions, type Workflow } from '@tiphys/core';
import { readSelectedChunks, readTemplates, type Sources } from '@tiphys/engine';
import { getTemplate } from '@tiphys/kube';
import { openChunks } from './database/chunks.ts';
import type { Services } from './services.ts';

/** What the workflow's next request needs to know. Only a retry reads anything. */
export async function sourcesFor(services: Services, stored: Workflow): Promise<Sources> {
  const { client, config, openFields, signal } = services;
  const sources = { config: config(), openFields };
  if (pendingRequests(stored)[0] !== 'retry') return sources;
  const options: RequestOptions<'retry'> = readRequest(stored, 'retry').request.options;
  const { namespace } = stored.metadata;
  const templates = await readTemplates(stored, options.refreshTemplates, (name) =>
    getTemplate(client, namespace, name, signal),
  );
  const chunks = config().persistence && (await readSelectedChunks(stored, options, () => openChunks(services)));
  signal.throwIfAborted();
  return { ...sources, templates, chunks };
}
