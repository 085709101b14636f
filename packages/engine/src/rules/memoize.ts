import {
  decode,
  formatTime,
  isRecord,
  labels,
  outputsSchema,
  own,
  parseDuration,
  parseJson,
  parseTime,
} from '@tiphys/core';
import type { Memoize, NodeStatus, Outputs } from '@tiphys/core';
import type { Guard } from '../run/guard.ts';
import type { Run } from '../run/run.ts';
import type { Process } from '../run/scheduler.ts';
import { StepError } from '../step-error.ts';

export interface Memo {
  status: NonNullable<NodeStatus['memoizationStatus']>;
  outputs?: Outputs;
}

/** As in Argo, caches are ConfigMaps in the controller's namespace, and their entries have Argo's format. */
function cacheOf({ settings }: Run, { cache }: Memoize): { namespace: string; name: string } {
  return { namespace: settings.controllerNamespace, name: cache.configMap.name ?? '' };
}

export function* lookUpMemo(run: Run, memoize: Memoize, guard: Guard): Process<Memo> {
  const { key, maxAge } = memoize;
  if (!/^[a-zA-Z0-9][-\w.]{0,252}$/.test(key)) {
    throw new StepError(
      `invalid cache key: "${key}". Use letters, digits, "-", "_" and ".", or hash it with sprig.sha256sum.`,
    );
  }
  const cache = cacheOf(run, memoize);
  const configMap = yield* run.outbox.ask('getConfigMap', cache, { guard });
  if (configMap && configMap.metadata.labels?.[labels.configMapType] !== 'Cache') {
    throw new StepError(
      `ConfigMap ${cache.name} is not a cache. Label it ${labels.configMapType}=Cache, or choose another name.`,
    );
  }
  const entry = readEntry(own(configMap?.data, key));
  const hit = entry !== undefined && (!maxAge || run.now - entry.createdAt <= parseDuration(maxAge));
  return { status: { hit, key, cacheName: cache.name }, outputs: entry?.outputs };
}

/** People edit caches by hand. An entry that cannot be read is a miss, and is then written afresh. */
function readEntry(text: string | undefined): { createdAt: number; outputs?: Outputs } | undefined {
  try {
    const entry = parseJson(text ?? 'null');
    if (!isRecord(entry)) return undefined;
    const { value, problems } = decode(outputsSchema, entry.outputs ?? {});
    const createdAt = parseTime(String(entry.creationTimestamp)) ?? 0;
    return problems.length > 0 ? undefined : { createdAt, outputs: entry.outputs ? value : undefined };
  } catch {
    return undefined;
  }
}

export function* saveMemo(run: Run, memoize: Memoize, node: NodeStatus, outputs: Outputs | undefined): Process {
  const now = formatTime(run.now);
  const entry = JSON.stringify({ nodeID: node.id, outputs, creationTimestamp: now, lastHitTimestamp: now });
  yield* run.outbox.ask('saveMemo', { ...cacheOf(run, memoize), key: memoize.key, entry });
}
