import { metadataOf, silentLogger, systemClock, WatchCache, type Resource, type Selection } from '@tiphys/kube';
import { client } from '../../support/cluster.ts';

/** Argo on its defaults takes many minutes over the large races. */
const patienceMs = 60 * 60_000;

/** Waits until exactly so many objects match. It watches their metadata alone, to cost the race little. */
export function untilCounted(resource: Resource, selection: Selection, count: number): Promise<void> {
  const quiet = { client, clock: systemClock, logger: silentLogger };
  const cache = new WatchCache({ ...quiet, ...selection, resource: metadataOf(resource) });
  const reached = new AbortController();
  const look = (): void => {
    if (cache.health().size === count) reached.abort();
  };
  cache.onChange(look);
  cache.synced.then(look, () => {});
  const timeout = AbortSignal.timeout(patienceMs);
  return cache.run(AbortSignal.any([reached.signal, timeout])).then(() => {
    if (timeout.aborted)
      throw new Error(`Waited in vain for ${count} ${resource.plural}: ${cache.health().size} match.`);
  });
}
