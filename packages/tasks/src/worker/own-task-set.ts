import { own, ResultSigner } from '@tiphys/core';
import { isOlderVersion, metadataOf, resources, type KubeClient, type Resource } from '@tiphys/kube';
import { reportIn, type WorkerReport, type WorkerSettings, type WorkerTaskSet } from '@tiphys/step-protocol/workers';

export const workerTaskSets = resources.workflowTaskSets as Resource<WorkerTaskSet>;

/** A worker's own TaskSet. Each write names the version that it rests on, so none can arrive late and undo another. */
export class OwnTaskSet {
  /** Undefined until it has been seen. */
  metadata: WorkerTaskSet['metadata'] | undefined;
  /** The report that is stored, if it is genuine. */
  report: WorkerReport | undefined;
  /** The controller has given the worker up, or the TaskSet has gone. */
  isClosed = false;
  isGone = false;
  /** Whether the stored report is the one that was last written. */
  isAsWritten = false;
  readonly #client: KubeClient;
  readonly #settings: WorkerSettings;
  readonly #signer: ResultSigner | undefined;
  #written: { report: WorkerReport; json: string } | undefined;
  #isInDoubt = false;

  constructor(client: KubeClient, settings: WorkerSettings) {
    this.#client = client;
    this.#settings = settings;
    this.#signer = settings.signingKey ? new ResultSigner(settings.signingKey) : undefined;
  }

  see(taskSet: WorkerTaskSet | undefined): void {
    if (!taskSet) return void (this.isGone = this.isClosed = true);
    const { metadata, spec, status } = taskSet;
    if (this.metadata && !isOlderVersion(this.metadata.resourceVersion, metadata.resourceVersion)) return;
    const { message, signature } = (own(status?.nodes, this.#settings.name) ?? {}) as Record<string, unknown>;
    this.metadata = metadata;
    this.isClosed ||= spec?.isClosed === true;
    this.isAsWritten = JSON.stringify([message, signature]) === this.#written?.json;
    this.report = this.isAsWritten ? this.#written?.report : reportIn(taskSet);
  }

  /** After a write that failed, and may have been applied all the same. */
  async settleDoubt(signal: AbortSignal): Promise<void> {
    if (!this.#isInDoubt) return;
    const { workflow, name } = this.#settings;
    // The right to watch comes with the one to list, and spares asking for a third.
    const selection = { namespace: workflow.namespace, fieldSelector: `metadata.name=${name}`, signal };
    this.see((await this.#client.list(workerTaskSets, selection)).items[0]);
    this.#isInDoubt = false;
  }

  async write(report: WorkerReport, message: string, signal: AbortSignal): Promise<void> {
    const { workflow, name } = this.#settings;
    const result: { message?: string; signature?: string } = this.#signer?.sign(name, { message }) ?? { message };
    const { resourceVersion } = this.metadata ?? {};
    // All of the status is replaced, so that nothing that a step has put there can use up its room.
    const body = [
      { op: 'add', path: '/metadata/resourceVersion', value: resourceVersion },
      { op: 'add', path: '/status', value: { nodes: { [name]: result } } },
    ];
    this.#written = { report, json: JSON.stringify([message, result.signature]) };
    this.isAsWritten = false;
    this.#isInDoubt = true;
    const ref = { namespace: workflow.namespace, name };
    const options = { subresource: 'status', signal };
    const { metadata } = await this.#client.patch(metadataOf(workerTaskSets), ref, { type: 'json', body }, options);
    this.#isInDoubt = false;
    this.see({ metadata, status: { nodes: { [name]: result } } });
  }
}
