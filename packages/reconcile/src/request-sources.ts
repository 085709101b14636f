import { pendingRequests, readRequest, type RequestOptions, type Workflow } from '@tiphys/core';
import { readTemplates, type Sources } from '@tiphys/engine';
import { getTemplate } from '@tiphys/kube';
import type { Services } from './services.ts';

/** What the workflow's next request needs to know. Only a retry reads anything. */
export async function sourcesFor({ client, config, openFields, signal }: Services, stored: Workflow): Promise<Sources> {
  const sources = { config: config(), openFields };
  if (pendingRequests(stored)[0] !== 'retry') return sources;
  const { refreshTemplates }: RequestOptions<'retry'> = readRequest(stored, 'retry').request.options;
  const { namespace } = stored.metadata;
  const templates = await readTemplates(stored, refreshTemplates, (name) =>
    getTemplate(client, namespace, name, signal),
  );
  signal.throwIfAborted();
  return { ...sources, templates };
}
