import type { KeyObject } from 'node:crypto';
import { identityOf, isFinished, messageOf, packNodes, type Workflow } from '@tiphys/core';
import { isRestricted, openSeal, reviewStatus, sealKeys, sealOf, sealOn, withoutSeal } from '@tiphys/engine';
import type { Evidence, StatusRecord } from '@tiphys/engine';
import {
  isForbidden,
  isOlderVersion,
  keyOf,
  metadataOf,
  pause,
  refOf,
  resources,
  unlessNotFound,
  type WatchCache,
} from '@tiphys/kube';
import { backoffMs } from '@tiphys/net/retry';
import type { ControllerOptions } from '../options.ts';
import { adoptOnce } from './adoption.ts';
import { sealSecretName, StoredKey } from './stored-key.ts';

const configPollMs = 1000;
const backoff = { firstMs: 200, longestMs: 30_000 };
/** Completed workflows are many, so only their short seals stay in memory. */
const longestKeptSeal = 4096;

interface Mode {
  isOn: boolean;
  /** The Secret has been brought into line. */
  settled: Promise<void>;
  key?: KeyObject;
  isAdopted?: boolean;
}

/**
 * Seals what the controller writes under `workflowRestrictions`, and gathers the evidence by which a stored workflow is
 * reviewed. It remembers each workflow's newest seal, so that taking it off or putting an older one back is noticed.
 * Without restrictions it only removes the key, so that turning them on adopts what ran meanwhile.
 */
export class Seals {
  readonly #options: ControllerOptions;
  readonly #signal: AbortSignal;
  readonly #newest = new Map<string, { key: string; after: string; seal?: string }>();
  #workflows: Pick<WatchCache<Workflow>, 'list'> | undefined;
  #mode: Mode | undefined;

  constructor(options: ControllerOptions, signal: AbortSignal) {
    this.#options = options;
    this.#signal = signal;
  }

  /** The key, once the workflows that exist have been adopted. Undefined without restrictions. */
  async key(): Promise<KeyObject | undefined> {
    for (let mode = this.#follow(); mode.isOn; mode = this.#follow()) {
      if (mode.isAdopted) return mode.key;
      await mode.settled;
      this.#signal.throwIfAborted();
    }
    return undefined;
  }

  /** Follows the configuration until the controller stops. The cache must be synced. */
  async run(workflows: Pick<WatchCache<Workflow>, 'list'>): Promise<void> {
    this.#workflows = workflows;
    while (!this.#signal.aborted) {
      this.#follow();
      await pause(this.#options.clock, configPollMs, this.#signal);
    }
  }

  /** Sends `packed` with a seal. `whole` is the same workflow with its nodes at hand. */
  async write(packed: Workflow, whole: Workflow, send: (sealed: Workflow) => Promise<Workflow>): Promise<Workflow> {
    const key = this.#follow().isOn ? await this.key() : undefined;
    const bare = withoutSeal(packed);
    if (!key) return send(bare);
    const { nodes, compressedNodes } = whole.status ?? {};
    const recorded = { ...bare, status: { ...bare.status, nodes, compressedNodes } };
    const seal = sealOf(recorded, key, packNodes(bare).storedBytes);
    const annotations = { ...bare.metadata.annotations, [sealKeys.seal]: seal };
    const stored = await send({ ...bare, metadata: { ...bare.metadata, annotations } });
    this.#remember({ ...identityOf(bare), after: bare.metadata.resourceVersion ?? '', status: recorded.status }, seal);
    return stored;
  }

  evidenceFor(workflow: Workflow, key: KeyObject): Evidence {
    const { uid = '', resourceVersion } = workflow.metadata;
    const seal = sealOn(workflow);
    const record = openSeal(seal, key);
    const isOwn = record?.uid === uid;
    if (record && seal && isOwn) this.#remember(record, seal);
    const newest = this.#newest.get(uid);
    // This version may be from before that write.
    if (!newest || !isOlderVersion(newest.after, resourceVersion)) return { key, record };
    if (isOwn && record.after === newest.after) return { key, record };
    return { key, record: openSeal(newest.seal, key), isSealStale: true };
  }

  /**
   * For the cache, from which locks, parallelism and expiry are worked out: the workflow with the status that was
   * recorded. One that must be reviewed has none, and so is opened like a new one.
   */
  asRecorded(workflow: Workflow): Workflow {
    const { isOn, key } = this.#follow();
    if (!isOn) return workflow;
    // Its adoption or its refusal will bring it here again.
    if (!key) return { ...workflow, status: undefined };
    const evidence = this.evidenceFor(workflow, key);
    const { record } = evidence;
    if (!record || record.uid !== workflow.metadata.uid) return { ...workflow, status: undefined };
    if (!isFinished(record.status.phase)) return { ...workflow, status: record.status };
    const review = reviewStatus(workflow, evidence, this.#options.clock.now());
    return review.isChanged ? { ...workflow, status: undefined } : review.workflow;
  }

  /** The workflow has left the cache. If it has only lost its instance label, it may come back with an older seal. */
  forget(uid: string | undefined): void {
    const newest = this.#newest.get(uid ?? '');
    if (!newest) return;
    const { client, logger } = this.#options;
    void unlessNotFound(client.get(metadataOf(resources.workflows), refOf(newest.key), { signal: this.#signal })).then(
      (live) => live?.metadata.uid !== uid && this.#newest.delete(uid ?? ''),
      (err: unknown) => logger.debug({ workflow: newest.key, err }, 'Could not see whether the workflow is gone'),
    );
  }

  #remember(record: Omit<StatusRecord, 'annotations' | 'nodes'>, seal: string): void {
    const { uid, after, status } = record;
    if (isOlderVersion(after, this.#newest.get(uid)?.after)) return;
    const isKept = !isFinished(status.phase) || seal.length <= longestKeptSeal;
    this.#newest.set(uid, { key: keyOf(record), after, seal: isKept ? seal : undefined });
  }

  #follow(): Mode {
    const isOn = isRestricted(this.#options.config());
    if (this.#mode?.isOn === isOn) return this.#mode;
    // Taken now, so that nothing that is submitted under the restrictions is adopted.
    const known = isOn ? this.#workflows?.list().map(({ metadata }) => metadata) : undefined;
    const stored = new StoredKey(this.#options, this.#signal);
    const settle = async (): Promise<void> => {
      if (isOn) {
        await adoptOnce(this.#options, { stored, known, onKey: (key) => (mode.key = key) }, this.#signal);
        mode.isAdopted = true;
      } else {
        this.#newest.clear();
        if (await stored.read()) await stored.write(undefined);
      }
    };
    const before = this.#mode?.settled ?? Promise.resolve();
    const mode: Mode = {
      isOn,
      settled: before.then(() => this.#persist(settle, mode)),
    };
    return (this.#mode = mode);
  }

  async #persist(settle: () => Promise<void>, mode: Mode): Promise<void> {
    const { clock, controllerNamespace, logger } = this.#options;
    const { isOn } = mode;
    for (let failures = 1; !this.#signal.aborted; failures++) {
      try {
        return await settle();
      } catch (error) {
        // Without the right there is no key to remove.
        if (this.#signal.aborted || (isOn ? this.#mode !== mode : isForbidden(error))) return;
        const remedy = `The controller needs get, create and patch on the Secret ${controllerNamespace}/${sealSecretName}.`;
        const fields = { cause: messageOf(error), ...(isForbidden(error) && { remedy }) };
        if (isOn) logger.warn(fields, 'No workflow runs until the key for seals is ready; trying again');
        else logger.debug(fields, 'Could not remove the key for seals; trying again');
      }
      await pause(clock, backoffMs(backoff, failures, clock), this.#signal);
    }
  }
}
