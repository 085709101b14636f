// A step that runs again takes its pod's name, so the end of the old pod's log is copied into a ConfigMap first. These are
// in the controller's namespace, since a right to a namespace's ConfigMaps is no right to its logs.
import { argoKey, labels, type ConfigMap, type WorkflowIdentity } from '@tiphys/core';
import { attemptLogName, historyLimits, historyOf, type InputOf } from '@tiphys/engine';
import {
  isAlreadyExists,
  isInvalid,
  isNotFound,
  keyOf,
  listPages,
  metadataOf,
  pause,
  refOf,
  resources,
  unlessNotFound,
} from '@tiphys/kube';
import type { Services } from './services.ts';

const type = 'AttemptLog';
const workflowKey = argoKey('workflow-key');
const tailLines = 500;
/** A node that does not answer must not hold the new attempt up. */
const longestReadMs = 3000;
const sweepIntervalMs = 5 * 60_000;

export async function keepAttemptLog(
  { client, clock, controllerNamespace, readLog }: Services,
  workflow: WorkflowIdentity,
  { pod, containers, name }: InputOf<'keepLog'>,
  closed: AbortSignal,
): Promise<void> {
  if (!readLog) return;
  const limit = new AbortController();
  const cancelLimit = clock.after(longestReadMs, () =>
    limit.abort(new Error(`the log of pod ${pod} did not come in time`)),
  );
  const signal = AbortSignal.any([closed, limit.signal]);
  const bytes = Math.floor(historyLimits.logBytes / containers.length);
  try {
    const reads = await Promise.allSettled(
      containers.map(async (container): Promise<[string, string]> => {
        const log = await readLog({ namespace: workflow.namespace, name: pod }, { container, tailLines, signal });
        return [container, Buffer.from(log).subarray(-bytes).toString()];
      }),
    );
    // A container that never started has no log, and a pod may have gone.
    for (const read of reads)
      if (read.status === 'rejected' && !isInvalid(read.reason) && !isNotFound(read.reason)) throw read.reason;
    const logs = reads.flatMap((read) => (read.status === 'fulfilled' ? [read.value] : []));
    if (logs.length === 0) return;
    const marks = { labels: { [labels.configMapType]: type }, annotations: { [workflowKey]: keyOf(workflow) } };
    const configMap: ConfigMap = {
      metadata: { namespace: controllerNamespace, name, ...marks },
      data: Object.fromEntries(logs),
    };
    await client.create(metadataOf(resources.configMaps), configMap, { signal });
  } catch (error) {
    if (!isAlreadyExists(error)) throw error;
  } finally {
    cancelLimit();
  }
}

/** Deletes the logs that no workflow's history names any more, until the controller stops. */
export async function sweepAttemptLogs(services: Services): Promise<void> {
  const { clock, logger, signal } = services;
  for (;;) {
    await pause(clock, sweepIntervalMs, signal);
    if (signal.aborted) return;
    await sweep(services).catch((err: unknown) => {
      if (!signal.aborted) logger.warn({ err }, 'Could not delete the logs of superseded attempts');
    });
  }
}

/** Other instances share the namespace, so this asks Kubernetes and no cache. */
async function sweep({ client, controllerNamespace: namespace, namespace: managed, signal }: Services): Promise<void> {
  const selection = { namespace, labelSelector: `${labels.configMapType}=${type}`, signal };
  for await (const { items } of listPages(client, metadataOf(resources.configMaps), selection)) {
    for (const [key = '', logs] of Map.groupBy(items, ({ metadata }) => metadata.annotations?.[workflowKey])) {
      if (!key || (managed !== undefined && refOf(key).namespace !== managed)) continue;
      const workflow = await unlessNotFound(client.get(metadataOf(resources.workflows), refOf(key), { signal }));
      const promised = workflow ? historyOf(workflow).attempts.filter(({ hasLog }) => hasLog) : [];
      const names = new Set(promised.map((attempt) => attemptLogName(workflow?.metadata.uid, attempt)));
      for (const { metadata } of logs) {
        if (!names.has(metadata.name ?? ''))
          await unlessNotFound(client.delete(resources.configMaps, metadata, { signal }));
      }
    }
  }
}
