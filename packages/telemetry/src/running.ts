import { onActivity, type Activities } from '@tiphys/kube';

/** The queues or caches of this process that start from now on, each for as long as it runs. */
export function running<K extends 'queueStarted' | 'cacheStarted'>(
  kind: K,
  signal: AbortSignal,
): ReadonlySet<Activities[K]> {
  const all = new Set<Activities[K]>();
  onActivity(
    kind,
    (started) => {
      if (started.signal.aborted) return;
      all.add(started);
      started.signal.addEventListener('abort', () => all.delete(started), { once: true });
    },
    signal,
  );
  return all;
}
