import { argoKey, type KubernetesObject } from '@tiphys/core';
import { namespacedResource, resources } from '@tiphys/kube';
import type { Simulation } from '../simulation.ts';
import { complete } from './ledger.ts';

export const jobs = namespacedResource<KubernetesObject>('batch/v1', 'Job', 'jobs');

/** Ends the Jobs that resource steps create, as their scripts say. */
export function runJobs(simulation: Simulation): void {
  const { server, ledger, timeline } = simulation;
  const created = new Set<string>();
  server.onWrite(jobs, ({ before, object: { metadata } }) => {
    if (before) return;
    const identity = metadata.annotations?.[argoKey('monitored-resource-identity')] ?? '';
    const [uid = '', nodeId = '', attempt = ''] = identity.split('/');
    const execution = ledger.find(uid, nodeId, attempt);
    if (!execution)
      return simulation.violate('one result', `Job ${metadata.name} is for a task that nobody gave: ${identity}`);
    const isWanted = (): boolean => server.find(jobs, metadata)?.metadata.uid === metadata.uid;
    // The garbage collector takes a deleted workflow's Job at once, so an agent that starts again finds none to adopt.
    const hasOwner = server.find(resources.workflows, execution.workflow)?.metadata.uid === uid;
    if (created.has(identity) && execution.isLive && hasOwner)
      simulation.violate('one result', `${execution.nodeName} has made a second Job`);
    created.add(identity);
    if (execution.script.durationMs === Infinity) return;
    timeline.after(execution.script.durationMs, () => {
      if (!isWanted()) return;
      const status = complete(execution).phase === 'Succeeded' ? { succeeded: 1 } : { failed: 1 };
      server.patch('job controller', jobs, metadata, { type: 'merge', body: { status } });
    });
  });
}
