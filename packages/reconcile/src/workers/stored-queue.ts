import { newWorkerTaskSet, queueNameOf } from '@tiphys/engine';
import { KubeError } from '@tiphys/kube';
import { largestPacked, pack, queueIn, type Queue, type WorkerTaskSet } from '@tiphys/step-protocol/workers';
import { Latest } from '../latest.ts';
import { inBucket } from '../replicas/share.ts';
import { workerTaskSets, type PoolContext } from './context.ts';

/** The TaskSet that holds a workflow's queue. Each write names the version that it rests on. */
export class StoredQueue {
  readonly name: string;
  readonly latest = new Latest<WorkerTaskSet>();
  readonly #context: PoolContext;
  #read: { version?: string; queue: Queue } = { queue: queueIn(undefined) };
  #sent: { packed: string; queue: Queue } | undefined;

  constructor(context: PoolContext) {
    this.#context = context;
    this.name = queueNameOf(context.workflow);
  }

  /** The same object for as long as it has not changed. That of a TaskSet which has gone is the last that was seen. */
  get value(): Queue {
    const { value } = this.latest;
    if (value && value.metadata.resourceVersion !== this.#read.version) {
      const queue = this.#sent && this.#sent.packed === value.spec?.queue ? this.#sent.queue : queueIn(value);
      this.#read = { version: value.metadata.resourceVersion, queue };
    }
    return this.#read.queue;
  }

  async write(queue: Queue): Promise<void> {
    const { client, config, holdsLease, workflow, signal } = this.#context;
    // A process that was paused may not have noticed yet that another has taken over.
    if (holdsLease?.() === false)
      throw new KubeError({ code: 0, message: 'This controller no longer holds the lease' });
    const packed = pack(JSON.stringify(queue));
    if (packed.length > largestPacked) throw new Error(`the queue ${this.name} would take ${packed.length} bytes`);
    const stored = this.latest.value;
    const fresh = newWorkerTaskSet(workflow, { name: this.name, instanceId: config().instanceID });
    // The count makes each write a change, which turns away any earlier one that is still on its way.
    const spec = { queue: packed, writes: (stored?.spec?.writes ?? 0) + 1 };
    this.#sent = { packed, queue };
    // One empty entry ends the tracking of who owns each field.
    const written = stored
      ? client.replace(
          workerTaskSets,
          { ...fresh, metadata: { ...stored.metadata, managedFields: [{}] }, spec },
          { signal },
        )
      : client.create(workerTaskSets, inBucket(this.#context.share, { ...fresh, spec }, workflow), { signal });
    this.latest.set(await written);
  }
}
