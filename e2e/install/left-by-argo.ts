import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { labels, readManifests, type Workflow } from '@tiphys/core';
import type { Sandbox } from '../support/index.ts';

const fixture = readFileSync(join(import.meta.dirname, 'fixtures/left-by-argo.yaml'), 'utf8');

/** Stores a workflow as Argo left it, for the controller with that instance ID. */
export function leftByArgo(sandbox: Sandbox, name: string, instanceId: string): Promise<Workflow> {
  const all = readManifests(fixture.replaceAll('NAMESPACE', sandbox.name)).map(({ value }) => value as Workflow);
  const workflow = all.find(({ metadata }) => metadata.name === name);
  if (!workflow) throw new Error(`Argo has left no workflow ${name}.`);
  const own = { ...workflow.metadata.labels, [labels.instanceId]: instanceId };
  return sandbox.submit({ ...workflow, metadata: { ...workflow.metadata, labels: own } });
}
