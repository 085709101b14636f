import { createHash } from 'node:crypto';
import {
  decode,
  DurationError,
  formatTime,
  labels,
  outputsSchema,
  own,
  parseDuration,
  parseJson,
  parseTime,
  schemas,
  type Memoize,
  type NodeStatus,
  type Outputs,
} from '@tiphys/core';
import type { Guard } from '../runtime/guard.ts';
import type { AskOptions } from '../runtime/outbox.ts';
import type { Process } from '../runtime/scheduler.ts';
import { recordWorkflowEvent } from '../runtime/workflow-event.ts';
import { StepError } from '../step-error.ts';
import type { Context } from './contract.ts';
import {
  isCollected,
  isUnreadLog,
  lifetimeOf,
  makerOf,
  withLifetimes,
  withStrategy,
  type Maker,
} from './memo-artifacts.ts';

// Memoization. An entry answers only in the namespace that wrote it. A cache never fails a step: whatever goes wrong
// is a miss or an entry left unwritten, and is reported in the workflow's condition `CacheError`.

export interface Memo {
  status: NonNullable<NodeStatus['memoizationStatus']>;
  outputs?: Outputs;
}

/** Argo's format, and three fields more. */
interface Entry {
  nodeID?: string;
  outputs?: Outputs;
  creationTimestamp?: string;
  lastHitTimestamp?: string;
  namespace?: string;
  /** The writer's `maxAge`. A full cache drops expired entries first. */
  maxAgeSeconds?: number;
  /** Present if artifact GC will delete any of the artifacts. */
  workflow?: Maker;
}

const longestName = 253;
const longestMessage = 1024;
/** With the outbox's backoff, about eight seconds of failures. */
const mostTries = 6;

export function* lookUpMemo(run: Context, memoize: Memoize, guard: Guard): Process<Memo> {
  const status = { hit: false, key: memoize.key, cacheName: memoize.cache.configMap.name };
  try {
    const entry = yield* findEntry(run, memoize, guard);
    const usable = entry && (yield* withLastingArtifacts(run, entry, guard));
    if (usable) return { status: { ...status, hit: true }, outputs: usable.outputs };
    if (entry) {
      const cause = 'artifact GC deletes its artifacts. To reuse them, give them the strategy Never';
      notify(run, 'CacheEntryCollected', `${describe(memoize)} was not used: ${cause}.`);
    }
  } catch (error) {
    reportFault(run, `${describe(memoize)} was not read, so the step runs`, error);
  }
  return { status };
}

export function* saveMemo(run: Context, memoize: Memoize, node: NodeStatus, given: Outputs | undefined): Process {
  try {
    const cache = cacheOf(run, memoize);
    const now = formatTime(run.now);
    const outputs = withLifetimes(run, node, given);
    const entry: Entry = {
      nodeID: node.id,
      outputs,
      creationTimestamp: now,
      lastHitTimestamp: now,
      namespace: run.identity.namespace,
      maxAgeSeconds: memoize.maxAge ? parseDuration(memoize.maxAge) / 1000 : undefined,
      workflow: outputs?.artifacts?.some(isCollected) ? makerOf(run) : undefined,
    };
    const input = { ...cache, key: memoize.key, entry: JSON.stringify(entry) };
    const evicted = yield* run.outbox.ask('saveMemo', input, withFewTries());
    if (evicted) notify(run, 'CacheFull', `ConfigMap ${cache.name} is full, so its oldest entries were dropped.`);
  } catch (error) {
    reportFault(run, `${describe(memoize)} was not saved`, error);
  }
}

/** Only then can nobody else have written to the controller's namespace. */
function servesOwnNamespaceOnly({ settings }: Context): boolean {
  return settings.managedNamespace === settings.controllerNamespace;
}

/**
 * Caches are in the controller's namespace, out of their users' reach, and each namespace has its own. The name of a
 * namespace holds no dot, so no cache name leads to another's.
 */
function cacheOf(run: Context, { key, cache }: Memoize): { namespace: string; name: string } {
  const { name = '' } = cache.configMap;
  if (!/^[a-zA-Z0-9][-\w.]{0,252}$/.test(key)) {
    throw new StepError('invalid cache key. Use letters, digits, "-", "_" and ".", or hash it with sprig.sha256sum.');
  }
  if (name.length > longestName || !name.split('.').every((part) => /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/.test(part))) {
    throw new StepError('invalid ConfigMap name. Use lower-case letters, digits, "-" and ".".');
  }
  const suffix = servesOwnNamespaceOnly(run) ? '' : `.${run.identity.namespace}`;
  const stem = (name + suffix).length > longestName ? createHash('sha256').update(name).digest('hex') : name;
  return { namespace: run.settings.controllerNamespace, name: stem + suffix };
}

function* findEntry(run: Context, memoize: Memoize, guard: Guard): Process<Entry | undefined> {
  const cache = cacheOf(run, memoize);
  const maxAgeMs = memoize.maxAge ? parseDuration(memoize.maxAge) : Infinity;
  const configMap = yield* run.outbox.ask('getConfigMap', cache, withFewTries(guard));
  if (configMap && configMap.metadata.labels?.[labels.configMapType] !== 'Cache') {
    throw new StepError(
      `ConfigMap ${cache.name} is not a cache. Label it ${labels.configMapType}=Cache, or choose another name.`,
    );
  }
  const entry = readEntry(own(configMap?.data, memoize.key));
  if (!entry || run.now - (parseTime(entry.creationTimestamp) ?? 0) > maxAgeMs) return undefined;
  if (entry.namespace !== undefined) return entry.namespace === run.identity.namespace ? entry : undefined;
  if (!servesOwnNamespaceOnly(run)) return undefined;
  // Argo's entries do not say what becomes of their artifacts. This workflow is likely to be like their maker.
  const artifacts = entry.outputs?.artifacts?.map((artifact) => withStrategy(run, artifact));
  return artifacts ? { ...entry, outputs: { ...entry.outputs, artifacts } } : entry;
}

const { struct, text, integer, decimal } = schemas;
const entrySchema = struct({
  nodeID: text,
  outputs: outputsSchema,
  creationTimestamp: text,
  lastHitTimestamp: text,
  namespace: text,
  maxAgeSeconds: decimal,
  workflow: struct({ keptUntil: text }, { name: text, uid: text, run: integer }),
});

/** People edit caches by hand. An entry that cannot be read is a miss, and is then written afresh. */
function readEntry(stored: string | undefined): Entry | undefined {
  try {
    const { value, problems } = decode(entrySchema, parseJson(stored ?? ''));
    return problems.length > 0 ? undefined : value;
  } catch {
    return undefined;
  }
}

/** The entry, unless an artifact that a step might read is deleted or could be while this workflow runs. */
function* withLastingArtifacts(run: Context, entry: Entry, guard: Guard): Process<Entry | undefined> {
  const { outputs, workflow: maker } = entry;
  if (!outputs?.artifacts) return entry;
  const lifetimes = outputs.artifacts.map((artifact) => lifetimeOf(run, artifact, maker));
  const isMakerKept =
    maker !== undefined &&
    lifetimes.includes('withMaker') &&
    (yield* run.outbox.ask('hasWorkflow', { name: maker.name, uid: maker.uid }, withFewTries(guard)));
  const lost = outputs.artifacts.filter(
    (_, at) => lifetimes[at] === 'lost' || (lifetimes[at] !== 'kept' && !isMakerKept),
  );
  if (!lost.every((artifact) => isUnreadLog(run, artifact))) return undefined;
  const artifacts = outputs.artifacts.filter((artifact) => !lost.includes(artifact));
  return { ...entry, outputs: { ...outputs, artifacts: artifacts.length > 0 ? artifacts : undefined } };
}

function withFewTries(guard?: Guard): AskOptions {
  let tries = 0;
  return {
    guard,
    onRetry(message) {
      if (++tries >= mostTries) throw new StepError(message);
    },
  };
}

function describe({ key, cache }: Memoize): string {
  return `entry "${key.slice(0, longestName)}" of cache "${cache.configMap.name?.slice(0, longestName)}"`;
}

/** The first fault stays, so a loop of failing steps costs one write and one Event. */
function reportFault(run: Context, consequence: string, error: unknown): void {
  if (!(error instanceof StepError || error instanceof DurationError)) throw error;
  const { conditions = [] } = run.status;
  if (conditions.some(({ type }) => type === 'CacheError')) return;
  const message = `${consequence}: ${error.message}`.slice(0, longestMessage).toWellFormed();
  run.setStatus({ conditions: [...conditions, { type: 'CacheError', status: 'True', message }] });
  recordWorkflowEvent(run, { type: 'Warning', reason: 'CacheError', message });
}

const notified = new WeakMap<Context, Set<string>>();

/** Once for each reason, however many steps give it. */
function notify(run: Context, reason: string, message: string): void {
  const reasons = notified.get(run) ?? new Set();
  if (!reasons.has(reason)) recordWorkflowEvent(run, { type: 'Normal', reason, message });
  notified.set(run, reasons.add(reason));
}
