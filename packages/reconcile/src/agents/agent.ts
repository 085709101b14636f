import { pluginKeyOf } from '@tiphys/core';
import { agentHealth, agentPodName, type TaskRequest } from '@tiphys/engine';
import { AgentPod } from './agent-pod.ts';
import { AgentTaskSet } from './agent-task-set.ts';
import { type Workload, giveUp, type OpenAssignment } from './assignment.ts';
import { reread, signingKeyOf, type AgentContext } from './owned-objects.ts';

const rereadUnwatchedMs = 10_000;
/** How often in a row a pod that ends is replaced, with no task finishing in between. */
const mostReplacements = 3;

/** One TaskSet and the pod that serves it. */
export class Agent {
  readonly taskSet: AgentTaskSet;
  readonly pod: AgentPod;
  readonly #context: AgentContext;
  /** When what we know is next to be checked against the API server. */
  #rereadAt: number | undefined;
  #replacements = 0;
  /** Its workflow has completed, and the TaskSet is yet to say so. */
  #isDismissed = false;

  constructor(context: AgentContext, name: string) {
    this.#context = context;
    this.taskSet = new AgentTaskSet(context, name);
    this.pod = new AgentPod(context, agentPodName(context.workflow, name));
  }

  get isIdle(): boolean {
    return !this.pod.latest.value && this.taskSet.isEmpty && !this.#isDismissed;
  }

  /** Whether it has the task, and a pod that may yet finish it. */
  isRunning({ nodeId, attempt }: TaskRequest): boolean {
    const pod = this.pod.latest.value;
    if (!pod || this.taskSet.entries.get(nodeId)?.attempt !== attempt) return false;
    const { ended, broken } = agentHealth(pod, this.#context.clock.now());
    return ended === undefined && broken === undefined;
  }

  dismiss(): void {
    this.#isDismissed = true;
    this.pod.retire();
  }

  async sync(workload: Workload, signal: AbortSignal): Promise<void> {
    const { clock } = this.#context;
    try {
      if (clock.monotonic() >= (this.#rereadAt ?? Infinity)) await this.#reread(signal);
      await this.#pass(workload, signal);
    } catch (error) {
      // A write that failed may have been applied.
      this.#rereadAt = 0;
      throw error;
    }
    if (this.pod.latest.isUnwatched || this.taskSet.latest.isUnwatched) {
      this.#rereadAt ??= clock.monotonic() + rereadUnwatchedMs;
      this.#context.wakeAfter(this.#rereadAt - clock.monotonic());
    } else {
      this.#rereadAt = undefined;
    }
  }

  async #reread(signal: AbortSignal): Promise<void> {
    await Promise.all([reread(this.#context, this.taskSet, signal), reread(this.#context, this.pod, signal)]);
    this.#rereadAt = undefined;
  }

  async #pass(workload: Workload, signal: AbortSignal): Promise<void> {
    if (this.taskSet.hasFinishedTask) this.#replacements = 0;
    const open = (): OpenAssignment[] => workload.open().filter(({ request }) => !this.taskSet.hasFinished(request));
    if (this.#isDismissed || open().length > 0) await this.taskSet.labelCompleted(open().length === 0, signal);
    this.#isDismissed = false;
    await this.#judgePod(open, signal);
    await this.pod.removeIfRetired(signal);
    // An agent that is on its way out could start a new task and not finish it.
    const held = await this.taskSet.writeSpec(this.pod.isLeaving ? [] : open(), workload, signal);
    // Before the pod exists, so that none of its results can outlive the means to check it.
    const signingKey = this.pod.latest.value ? this.pod.signingKey : signingKeyOf(this.#context, this.taskSet.name);
    if (open().length > 0) await this.taskSet.trust(signingKey, signal);
    if (!this.pod.latest.value) await this.pod.create(open(), signal);
    for (const assignment of open()) {
      assignment.delay = held.has(assignment.request.nodeId)
        ? "waiting for room in the agent's TaskSet"
        : this.pod.delay;
    }
    await this.taskSet.pruneStatus(signal);
  }

  /** Replaces a pod that has ended, and fails the tasks that cannot run because a container does not start. */
  async #judgePod(open: () => OpenAssignment[], signal: AbortSignal): Promise<void> {
    const { clock, logger } = this.#context;
    const pod = this.pod.latest.value;
    if (!pod || this.pod.isLeaving || open().length === 0) return;
    if (!this.pod.serves(open()) || (this.taskSet.takesOnlySigned && !this.pod.signingKey)) return this.pod.retire();

    const { ended, broken, brokenPlugins, waiting, recheckAt } = agentHealth(pod, clock.now());
    this.pod.delay = waiting && `waiting for the agent's pod: ${waiting}`;
    if (recheckAt !== undefined) this.#context.wakeAfter(recheckAt - clock.now());
    // It may have answered first, which our watch has yet to show.
    if (ended ?? broken) await reread(this.#context, this.taskSet, signal);

    if (ended !== undefined && this.#replacements++ < mostReplacements) {
      logger.warn({ namespace: pod.metadata.namespace, pod: this.pod.name, reason: ended }, 'Replacing an agent pod');
      this.pod.retire();
    } else if (ended ?? broken) {
      giveUp(open(), `the agent cannot start (pod ${this.pod.name}): ${ended ?? broken}`);
      this.#replacements = 0;
      this.pod.retire();
    }
    for (const [name, reason] of brokenPlugins) {
      const needing = open().filter(({ request }) => pluginKeyOf(request.template) === name);
      giveUp(needing, `plugin "${name}" cannot start: ${reason}`);
    }
  }
}
