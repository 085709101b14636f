import { formatTime, type KubernetesObject, type Pod } from '@tiphys/core';
import {
  isTransient,
  metadataOf,
  resources,
  silentLogger,
  systemClock,
  unlessNotFound,
  WatchCache,
} from '@tiphys/kube';
import pLimit from 'p-limit';
import { client } from '../../support/cluster.ts';

/** No scheduler has this name, so the pods that ask for it never run. */
export const standInScheduler = 'stand-in';

/** The requests that the stand-in, the floor and the submitter each keep under way. The API server gains little from more. */
export const concurrency = 16;

const pods = metadataOf(resources.pods);

/** Takes the kubelet's place for pods that never run: one write moves each to the phase, whoever made it. */
export function runStandIn(namespace: string, phase: 'Running' | 'Succeeded', signal: AbortSignal): Promise<void> {
  const fieldSelector = `spec.schedulerName=${standInScheduler},status.phase=Pending`;
  const quiet = { client, clock: systemClock, logger: silentLogger };
  const pending = new WatchCache({ ...quiet, resource: pods, namespace, fieldSelector });
  const limit = pLimit(concurrency);

  async function advance({ metadata }: KubernetesObject): Promise<void> {
    const patch = { type: 'merge', body: { status: statusOf(phase) } } as const;
    while (!signal.aborted) {
      try {
        await unlessNotFound(client.patch(pods, metadata, patch, { subresource: 'status' }));
        return;
      } catch (error) {
        if (!isTransient(error)) throw error;
        await systemClock.sleep(1000);
      }
    }
  }

  return new Promise((resolve, reject) => {
    pending.onChange(({ type, object }) => type === 'added' && limit(advance, object).catch(reject));
    void pending.run(signal).then(resolve);
  });
}

function statusOf(phase: 'Running' | 'Succeeded'): Pod['status'] {
  const now = formatTime(Date.now());
  const state =
    phase === 'Running'
      ? { running: { startedAt: now } }
      : { terminated: { exitCode: 0, reason: 'Completed', startedAt: now, finishedAt: now } };
  const main = { name: 'main', image: 'busybox', imageID: '', restartCount: 0, ready: phase === 'Running', state };
  return { phase, startTime: now, containerStatuses: [main] };
}
