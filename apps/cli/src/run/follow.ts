import { isFinished, messageOf, type Workflow } from '@tiphys/core';
import { isTransient, keyOf, resources, silentLogger, systemClock, WatchCache, whenAborted } from '@tiphys/kube';
import type { LibraryClient } from '@tiphys/kube/library';
import type { Display } from '../view/displays.ts';
import { hintsFor } from './hints.ts';

export interface FollowOptions {
  client: LibraryClient;
  isSealed: boolean;
  display: Display;
  signal: AbortSignal;
}

const timeoutMs = 15_000;

/** Shows a workflow until it has ended, and returns it then. Returns nothing if the signal aborts first. */
export async function follow(created: Workflow, options: FollowOptions): Promise<Workflow | undefined> {
  const { client, display, signal } = options;
  const { namespace, name, uid } = created.metadata;
  const { promise: outcome, resolve, reject } = Promise.withResolvers<Workflow | undefined>();
  const deleted = (): void => reject(new Error(`workflow ${keyOf(created.metadata)} was deleted before it ended.`));
  const noted = new Set<string>();
  const noteOnce = (text: string): void => {
    if (!noted.has(text)) display.note(text);
    noted.add(text);
  };

  const cache = new WatchCache({
    client,
    resource: resources.workflows,
    namespace,
    fieldSelector: `metadata.name=${name}`,
    clock: systemClock,
    logger: silentLogger,
    onError(error) {
      if (isTransient(error)) noteOnce('Lost touch with the cluster; trying again.');
      else reject(new Error(`workflow ${keyOf(created.metadata)} runs, but cannot be watched: ${messageOf(error)}`));
    },
  });
  cache.onChange(({ type, object: workflow }) => {
    if (workflow.metadata.uid !== uid) return deleted();
    if (isFinished(workflow.status?.phase)) resolve(workflow);
    else if (type === 'deleted') deleted();
    display.update(workflow);
    hintsFor(workflow, options).forEach(noteOnce);
  });
  cache.synced.then(() => cache.list().length === 0 && deleted(), reject);
  void whenAborted(signal).then(() => resolve(undefined));
  const cancelReminder = systemClock.after(timeoutMs, () => {
    if (cache.get(created.metadata)?.status?.phase) return;
    noteOnce('No controller has taken the workflow up yet. Check that one runs and watches this namespace.');
  });

  const stop = new AbortController();
  const watching = cache.run(stop.signal);
  try {
    return await outcome;
  } finally {
    cancelReminder();
    stop.abort();
    await watching;
  }
}
