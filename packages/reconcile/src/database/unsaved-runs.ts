import { awaitsArchiving, identityOf, isFinished, limits, messageOf, parseJson, runNumber } from '@tiphys/core';
import type { Workflow } from '@tiphys/core';
import { keyOf } from '@tiphys/kube';
import type { EventRecorder } from '../event-recorder.ts';
import type { ControllerOptions } from '../options.ts';
import type { NodesVersion } from './ports.ts';
import { saveRun } from './save-run.ts';

/** Half of it is only for runs that the cluster no longer has. */
const budgetBytes = 32 * 1024 * 1024;
/** How long a retry, or the end of a hold, waits for the database. */
const longestWaitMs = 10_000;
const slowFailureMs = 2000;

interface Copy {
  json: string;
  /** `<uid>/<version>` of its offloaded nodes, which stay in the database. */
  nodes?: string;
  /** The cluster no longer has this run, and that has been reported. */
  hasLeft: boolean;
}

/**
 * Copies of the completed runs that the archive lacks. No finalizer stops a retry, least of all the stock CLI's own, or
 * a forced deletion. Such a run is archived from its copy, unless the controller stops first.
 */
export class UnsavedRuns {
  readonly #options: ControllerOptions;
  readonly #events: EventRecorder;
  /** By the workflow's key, then by run. */
  readonly #copies = new Map<string, Map<string, Copy>>();
  readonly #saving = new Map<string, Promise<void>>();
  #bytes = 0;
  /** Waiting for the database was in vain, and it has taken nothing since. */
  #isSilent = false;

  constructor(options: ControllerOptions, events: EventRecorder) {
    this.#options = options;
    this.#events = events;
  }

  /** Whether any workflow that is still in the cluster would be kept. */
  get hasRoom(): boolean {
    return this.#bytes + limits.storedBytes <= budgetBytes / 2;
  }

  /** Takes a workflow as Kubernetes has stored it. Returns whether there was room. */
  keep(run: Workflow, hasLeft = this.#copyOf(run)?.hasLeft ?? false): boolean {
    const key = keyOf(run.metadata);
    const version = run.status?.offloadNodeStatusVersion;
    const status = version ? { ...run.status, nodes: undefined } : run.status;
    const json = JSON.stringify({ ...run, status });
    const replaced = this.#copyOf(run)?.json.length ?? 0;
    if (this.#bytes - replaced + json.length > (hasLeft ? budgetBytes : budgetBytes / 2)) return false;
    this.#bytes += json.length - replaced;
    const copy = { json, hasLeft, nodes: version && `${run.metadata.uid}/${version}` };
    this.#copies.set(key, (this.#copies.get(key) ?? new Map<string, Copy>()).set(idOf(run), copy));
    return true;
  }

  forget(run: Workflow): void {
    const key = keyOf(run.metadata);
    this.#bytes -= this.#copyOf(run)?.json.length ?? 0;
    this.#copies.get(key)?.delete(idOf(run));
    if (this.#copies.get(key)?.size === 0) this.#copies.delete(key);
  }

  keys(): Iterable<string> {
    return this.#copies.keys();
  }

  has(key: string): boolean {
    return this.#copies.has(key);
  }

  /** Whether a copy names this version of offloaded nodes. */
  needs({ uid, version }: NodesVersion): boolean {
    const all = this.#copies.values().flatMap((copies) => copies.values());
    return all.some(({ nodes }) => nodes === `${uid}/${version}`);
  }

  hasRunOf(uid: string): boolean {
    return this.#copies.values().some((copies) => copies.keys().some((id) => id.startsWith(`${uid}/`)));
  }

  of(key: string): Workflow[] {
    return Array.from(this.#copies.get(key)?.values() ?? [], ({ json }) => parseJson(json) as Workflow);
  }

  /** Archives a run, and drops its copy. Callers that come while it is being written share the write. */
  save(run: Workflow): Promise<void> {
    const id = idOf(run);
    const write = async (): Promise<void> => {
      await saveRun(this.#options, run);
      this.#isSilent = false;
      this.forget(run);
    };
    const saving = this.#saving.get(id) ?? write().finally(() => this.#saving.delete(id));
    this.#saving.set(id, saving);
    return saving;
  }

  /** Archives the run that writing `next` would overwrite, if there is one. It never fails, nor waits long. */
  async saveBeforeRetry(stored: Workflow, next: Workflow): Promise<void> {
    const { databases, config } = this.#options;
    if (databases && awaitsArchiving(stored, config()) && !isFinished(next.status?.phase)) {
      await this.saveBeforeItLeaves(stored);
    }
  }

  /** The last try for a run that is about to leave the cluster. It never fails, nor waits long. */
  async saveBeforeItLeaves(run: Workflow): Promise<void> {
    const { clock } = this.#options;
    if (this.#isSilent) return this.reportLeft(run, 'The database does not answer.');
    const startedAt = clock.monotonic();
    const overdue = Promise.withResolvers<never>();
    const cancel = clock.after(longestWaitMs, () => overdue.reject(new Error('The database does not answer.')));
    try {
      await Promise.race([this.save(run), overdue.promise]);
    } catch (error) {
      // Many retries at once must not take all the workers that run workflows.
      this.#isSilent = clock.monotonic() - startedAt > slowFailureMs;
      this.reportLeft(run, messageOf(error));
    } finally {
      cancel();
    }
  }

  /** Says, once, that a run has left the cluster and is not in the archive. */
  reportLeft(run: Workflow, cause: string): void {
    const { logger, telemetry } = this.#options;
    if (this.#copyOf(run)?.hasLeft) return;
    const outlook = this.keep(run, true)
      ? 'The controller keeps trying from its memory, and the run is lost if the controller stops first.'
      : 'The controller has no room for a copy, so the run is lost.';
    const message = `The completed run could not be archived before it was deleted or retried. ${outlook} ${cause}`;
    this.#events.record(identityOf(run), { type: 'Warning', reason: 'WorkflowNotArchived', message });
    logger.warn({ workflow: keyOf(run.metadata), uid: run.metadata.uid }, message);
    telemetry?.notArchived();
  }

  #copyOf(run: Workflow): Copy | undefined {
    return this.#copies.get(keyOf(run.metadata))?.get(idOf(run));
  }
}

export function idOf(run: Workflow): string {
  return `${run.metadata.uid}/${runNumber(run)}`;
}
