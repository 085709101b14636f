// How reports reach the controller. The termination message is true at every moment, as the executor may be killed at
// any. It holds as much as fits, and the digest of the task result that holds the rest.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@tiphys/core';
import { digestOf, largestReport, type ExecutorStep, type Report } from '@tiphys/step-protocol';
import { log } from './log.ts';
import { maskedReport } from './secrets.ts';
import { abridged, compressed, framed, roomAmong, unlessEmpty } from './termination-message.ts';
import { whenAborted } from './waiting.ts';

/**
 * Admission may have added containers that take a share of the messages' room, as meshes, vaults and tracers do. The
 * executor cannot see them, so it allows for many.
 */
const injectedContainers = 22;
const longestError = 1500;
/** etcd refuses an object above 1.5 MiB. A report goes compressed and in base64, so even 1 MiB of noise fits. */
const largestTaskResult = 1_550_000;
/** Most stopped steps have ended by then, and need no call to Kubernetes. */
const lingeringMs = 1000;

export interface Channels {
  writeMessage(text: string): void;
  /** `hasFallback` says that a refusal need not be doubted, since the report has another way. */
  writeTaskResult(message: string, isFinal: boolean, hasFallback: boolean): Promise<void>;
}

type Job = Pick<ExecutorStep, 'messageSharers' | 'resultIsOptional' | 'remove' | 'secrets'>;

export class Reporter {
  readonly #job: Job;
  readonly #channels: Channels;
  /** None on a node that returns no termination message. */
  readonly #safeRoom: number;
  #current: Report = { isInterim: true };
  #hasRecord = false;
  /** Of what the task result holds, and of what is on its way there. */
  #digests: string[] = [];
  #sharing: Promise<void> = Promise.resolve();
  #isQueued = false;
  #sharesAll = false;
  #isDelivering = false;

  constructor(job: Job, stopping: AbortSignal, channels: Channels) {
    this.#job = job;
    this.#channels = channels;
    this.#safeRoom = job.messageSharers ? roomAmong(job.messageSharers + injectedContainers) : 0;
    void this.#shareAllAfter(stopping);
  }

  /** Notes what has been done so far, in case nothing more can be. */
  record(report: Report): void {
    if (this.#isDelivering) return;
    this.#current = { ...maskedReport(report, this.#job), error: undefined, isInterim: true };
    this.#hasRecord = true;
    this.#writeInterim();
    if (this.#sharesAll) this.share();
  }

  /** Puts the latest record in the task result too, where the controller sees it at once. A failure harms nothing. */
  share(): void {
    if (this.#isQueued || !this.#hasRecord) return;
    this.#isQueued = true;
    this.#sharing = this.#sharing.then(async () => {
      this.#isQueued = false;
      if (this.#isDelivering) return;
      await this.#store(this.#current).catch((error: unknown) =>
        log('Could not report progress', { error: messageOf(error) }, 'warn'),
      );
    });
  }

  /** The report of an executor that cannot go on, with what it has saved. */
  failure(error: string): Report {
    return { ...this.#current, isInterim: undefined, error };
  }

  /** Gets the final report to the controller, by the termination message if it fits. Returns the reported error. */
  deliver(report: Report): Promise<string | undefined> {
    return this.#deliver(maskedReport(report, this.#job));
  }

  async #deliver(given: Report): Promise<string | undefined> {
    this.#isDelivering = true;
    const report = { ...given, error: given.error?.slice(0, longestError) };
    const { messageSharers, resultIsOptional, remove } = this.#job;
    if (this.#sendWhole(report, this.#safeRoom) || (remove && !messageSharers)) return report.error;

    // A late interim report must not overwrite the final one.
    await this.#sharing;
    if (!this.#sharesAll) this.#digests = [];
    const uninjectedRoom = messageSharers ? roomAmong(messageSharers) : 0;
    const refusal = await this.#store(report, framed(report, uninjectedRoom) !== undefined).then(
      (digest) => this.#sendAbridged({ ...report, digests: [digest] }),
      (error: unknown) => messageOf(error),
    );
    if (refusal === undefined) return report.error;
    if (this.#sendWhole(report, uninjectedRoom)) return report.error;

    const { result, ...outputs } = report.outputs ?? {};
    const size = Buffer.byteLength(JSON.stringify(report));
    const error = messageSharers
      ? `outputs of ${size} bytes need a WorkflowTaskResult, and ${refusal}`
      : `this node returns outputs only in a WorkflowTaskResult, and ${refusal}`;
    if (resultIsOptional && result !== undefined) return this.#deliver({ ...report, outputs, resultLeftOut: error });
    if (messageSharers) this.#sendAbridged({ ...report, error });
    else await this.#store({ exits: report.exits, error }).catch(() => {});
    return error;
  }

  /** A kubelet can lose the termination message of a pod that it evicts, and a large output never fits in one. */
  async #shareAllAfter(stopping: AbortSignal): Promise<void> {
    await whenAborted(stopping);
    await sleep(lingeringMs, undefined, { ref: false });
    if (this.#isDelivering) return;
    this.#digests = [];
    this.#sharesAll = true;
    this.share();
  }

  /** Gives the digest of what it stored. */
  async #store(report: Report, hasFallback = false): Promise<string> {
    const json = JSON.stringify(report);
    const message = Buffer.byteLength(json) <= largestReport ? compressed(json) : undefined;
    if (!message || message.length > largestTaskResult)
      throw new Error('together they are too large for one. Pass large data as artifacts.');
    const digest = digestOf(message);
    // The executor may be killed on either side of the write.
    this.#digests = [...this.#digests.slice(-2), digest];
    if (this.#hasRecord) this.#writeInterim();
    await this.#channels.writeTaskResult(message, !report.isInterim, hasFallback);
    this.#digests = [digest];
    return digest;
  }

  #writeInterim(): void {
    // A task result that was written only for its progress is soon behind the message.
    const digests = this.#sharesAll || this.#isDelivering ? unlessEmpty(this.#digests) : undefined;
    if (!this.#sendWhole(this.#current, this.#safeRoom)) this.#sendAbridged({ ...this.#current, digests });
  }

  #sendWhole(report: Report, room: number): boolean {
    const message = framed(report, room);
    if (message) this.#channels.writeMessage(message);
    return message !== undefined;
  }

  #sendAbridged(report: Report): undefined {
    if (this.#safeRoom > 0) this.#channels.writeMessage(abridged(report, this.#safeRoom));
  }
}
