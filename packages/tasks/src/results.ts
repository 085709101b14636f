import {
  agentLimits,
  GenuineResults,
  isFinished,
  own,
  ResultSigner,
  storedEntrySize,
  type AgentSettings,
  type NodeResult,
  type WorkflowTaskSet,
} from '@tiphys/core';
import {
  isOlderVersion,
  resources,
  WorkQueue,
  type Clock,
  type KubeClient,
  type Logger,
  type Patch,
} from '@tiphys/kube';

interface ResultsOptions {
  client: KubeClient;
  clock: Clock;
  logger: Logger;
  settings: AgentSettings;
  onError(error: unknown): void;
}

interface Recorded {
  result: NodeResult;
  bytes: number;
  isWritten: boolean;
}

const longestMessage = 8000;
/** Makes sure that there is a map to add results to. */
const openStatus: Patch = { type: 'merge', body: { status: { nodes: {} } } };

/** Writes results to the TaskSet's status at once. Those that come during a write go together in the next. */
export class Results {
  readonly #options: ResultsOptions;
  readonly #recorded = new Map<string, Recorded>();
  readonly #queue: WorkQueue;
  readonly #signer: ResultSigner | undefined;
  readonly #genuine: GenuineResults;
  #taskSet: WorkflowTaskSet | undefined;
  #stored: Record<string, NodeResult> = {};

  constructor(options: ResultsOptions) {
    this.#options = options;
    const { clock, logger, settings } = options;
    this.#signer = settings.signingKey ? new ResultSigner(settings.signingKey) : undefined;
    this.#genuine = new GenuineResults(...(this.#signer ? [this.#signer.publicKey] : []));
    const backoff = { firstMs: 20, longestMs: 5000 };
    this.#queue = new WorkQueue({
      name: 'results',
      concurrency: 1,
      work: (_key, signal) => this.#write(signal),
      backoff,
      clock,
      logger,
    });
  }

  run(signal: AbortSignal): Promise<void> {
    return this.#queue.run(signal);
  }

  /** Sends a harmless patch, so that `onError` learns of a missing right. */
  async checkRight(signal: AbortSignal): Promise<void> {
    await this.#patch(openStatus, signal).catch(() => {});
  }

  record(nodeId: string, given: NodeResult): void {
    const fitting = withinLimit(nodeId, given);
    const result = this.#signer?.sign(nodeId, fitting) ?? fitting;
    if (JSON.stringify(result) === JSON.stringify(this.#recorded.get(nodeId)?.result)) return;
    this.#recorded.set(nodeId, { result, bytes: storedEntrySize(nodeId, result), isWritten: false });
    this.#queue.add('status');
  }

  /** Keeps an earlier agent's final result, which a late write of that agent's may yet overwrite. */
  adopt(nodeId: string, stored: NodeResult): void {
    const result = this.#signer?.sign(nodeId, stored) ?? stored;
    this.#recorded.set(nodeId, { result, bytes: storedEntrySize(nodeId, result), isWritten: true });
  }

  /** What the status holds for a task, unless someone other than an agent put it there. */
  stored(nodeId: string): NodeResult | undefined {
    return own(this.#stored, nodeId);
  }

  forget(nodeId: string): void {
    this.#recorded.delete(nodeId);
  }

  /** A result that is lost, or that a dying agent or anybody else has overwritten, is written again. */
  see(taskSet: WorkflowTaskSet | undefined): void {
    if (isOlderVersion(taskSet?.metadata.resourceVersion, this.#taskSet?.metadata.resourceVersion)) return;
    this.#taskSet = taskSet;
    this.#stored = this.#genuine.of(taskSet);
    for (const [nodeId, recorded] of this.#recorded) {
      const { attempt, phase } = this.stored(nodeId) ?? {};
      if (attempt !== recorded.result.attempt || phase !== recorded.result.phase) recorded.isWritten = false;
    }
    if (this.#recorded.values().some(({ isWritten }) => !isWritten)) this.#queue.add('status');
  }

  async #write(signal: AbortSignal): Promise<void> {
    const batch = this.#nextBatch();
    if (!this.#taskSet || batch.length === 0) return;
    const { metadata, status } = this.#taskSet;
    if (!status?.nodes) await this.#patch(openStatus, signal);
    // A workflow made again under this name has the same tasks. On a status, only a JSON patch can insist on the UID.
    const body = [
      { op: 'test', path: '/metadata/uid', value: metadata.uid },
      ...batch.map(([nodeId, { result }]) => ({ op: 'add', path: `/status/nodes/${nodeId}`, value: result })),
    ];
    const written = await this.#patch({ type: 'json', body }, signal);
    for (const [, recorded] of batch) recorded.isWritten = true;
    // The watch may be ahead of this reply.
    this.see(
      isOlderVersion(written.metadata.resourceVersion, this.#taskSet?.metadata.resourceVersion)
        ? this.#taskSet
        : written,
    );
  }

  /** What does not fit waits until the controller has pruned the status. */
  #nextBatch(): [string, Recorded][] {
    const stored = this.#taskSet?.status?.nodes ?? {};
    let used = storedEntrySize('nodes', stored);
    const batch: [string, Recorded][] = [];
    for (const [nodeId, recorded] of this.#recorded) {
      if (recorded.isWritten) continue;
      const replaced = own(stored, nodeId);
      const growth = recorded.bytes - (replaced ? storedEntrySize(nodeId, replaced) : 0);
      const room = isFinished(recorded.result.phase) ? agentLimits.status : agentLimits.interimStatus;
      if (growth > 0 && used + growth > room) continue;
      used += growth;
      batch.push([nodeId, recorded]);
    }
    return batch;
  }

  async #patch(patch: Patch, signal: AbortSignal): Promise<WorkflowTaskSet> {
    const { client, settings } = this.#options;
    const ref = { namespace: settings.workflow.namespace, name: settings.taskSet };
    try {
      return await client.patch(resources.workflowTaskSets, ref, patch, { subresource: 'status', signal });
    } catch (error) {
      this.#options.onError(error);
      throw error;
    }
  }
}

function withinLimit(nodeId: string, given: NodeResult): NodeResult {
  const { attempt, message = '' } = given;
  const result =
    message.length > longestMessage ? { ...given, message: `${message.slice(0, longestMessage)}...` } : given;
  const bytes = storedEntrySize(nodeId, result);
  if (bytes <= agentLimits.result) return result;
  const sizes = `take ${Math.ceil(bytes / 1024)} KiB, and the limit is ${agentLimits.result / 1024} KiB`;
  return {
    attempt,
    phase: 'Failed',
    message: `the step's outputs ${sizes}. Ask for less, or use a container step and an artifact.`,
  };
}
