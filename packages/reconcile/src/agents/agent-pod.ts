import { agentSettingsOf, messageOf, parseTime, pluginKeyOf, type Pod } from '@tiphys/core';
import { StepError } from '@tiphys/engine';
import { isForbidden, isInvalid, isOverQuota, resources, unlessNotFound } from '@tiphys/kube';
import { giveUp, type OpenAssignment } from './assignment.ts';
import { Latest } from '../latest.ts';
import { createOwned, type AgentContext } from './owned-objects.ts';
import { PodDraft } from './pod-draft.ts';

const quotaRetryMs = 5000;
/** How long a deleted pod may outstay its grace period, as it does on a node that is down, before it is forced out. */
const overstayMs = 30_000;

/** Makes and deletes the pod of one agent. */
export class AgentPod {
  readonly resource = resources.pods;
  readonly latest = new Latest<Pod>();
  readonly name: string;
  /** Why the pod is not running yet. */
  delay: string | undefined;
  readonly #context: AgentContext;
  #retirement: object | undefined;
  #deletedUid: string | undefined;
  #createAfter = 0;

  constructor(context: AgentContext, name: string) {
    this.#context = context;
    this.name = name;
  }

  get isLeaving(): boolean {
    const { uid, deletionTimestamp } = this.latest.value?.metadata ?? {};
    return (
      uid !== undefined && (this.#retirement !== undefined || uid === this.#deletedUid || Boolean(deletionTimestamp))
    );
  }

  get signingKey(): string | undefined {
    return this.latest.value && agentSettingsOf(this.latest.value)?.signingKey;
  }

  /** Whether Tiphys made the pod, and chose its plugins with these tasks in mind. */
  serves(open: readonly OpenAssignment[]): boolean {
    const keys = this.latest.value && agentSettingsOf(this.latest.value)?.pluginKeys;
    const needed = open.flatMap(({ request }) => pluginKeyOf(request.template) ?? []);
    return keys !== undefined && needed.every((key) => keys.includes(key));
  }

  /** The present pod, or one whose creation is under way, is to go. Later tasks get another. */
  retire(): void {
    this.#retirement = {};
  }

  async removeIfRetired(signal: AbortSignal): Promise<void> {
    const { clock } = this.#context;
    const retirement = this.#retirement;
    const pod = this.latest.value;
    const dueAt = parseTime(pod?.metadata.deletionTimestamp);
    if (pod && dueAt === undefined) {
      if (retirement && pod.metadata.uid !== this.#deletedUid) await this.#delete(pod, undefined, signal);
    } else if (pod && dueAt !== undefined && pod.metadata.deletionGracePeriodSeconds !== 0) {
      const leftMs = dueAt + overstayMs - clock.now();
      if (leftMs > 0) this.#context.wakeAfter(leftMs);
      else await this.#delete(pod, 0, signal);
    }
    if (this.#retirement === retirement) this.#retirement = undefined;
  }

  /** Does nothing without a task to run. If the pod is refused, the tasks fail. */
  async create(open: readonly OpenAssignment[], signal: AbortSignal): Promise<void> {
    const { clock } = this.#context;
    const [first] = open;
    if (!first) return;
    if (clock.monotonic() < this.#createAfter) return this.#context.wakeAfter(this.#createAfter - clock.monotonic());
    try {
      await this.#create(await PodDraft.prepare(this.#context, first, open, signal), signal);
      this.delay = undefined;
    } catch (error) {
      if (isOverQuota(error)) {
        this.delay = `waiting for the agent's pod: ${messageOf(error)}`;
        this.#createAfter = clock.monotonic() + quotaRetryMs;
        this.#context.wakeAfter(quotaRetryMs);
      } else if (isRefusal(error)) {
        giveUp(open, `the agent cannot start: ${messageOf(error)}`);
        this.#context.wakeAfter(0);
      } else {
        throw error;
      }
    }
  }

  async #create(draft: PodDraft, signal: AbortSignal): Promise<void> {
    await draft.createSecrets(signal);
    await this.#createAdapted(draft, signal).catch(async (error: unknown) => {
      if (!isRefusal(error) || !(await draft.leaveOutRefusedPlugins(isRefusal, signal))) throw error;
      await this.#createAdapted(draft, signal);
    });
    draft.recordEvents();
  }

  async #createAdapted(draft: PodDraft, signal: AbortSignal): Promise<void> {
    await createOwned(this.#context, this, draft.pod(), signal).catch((error: unknown) => {
      if (!isRefusal(error) || !draft.adaptTo(messageOf(error))) throw error;
      return createOwned(this.#context, this, draft.pod(), signal);
    });
  }

  async #delete({ metadata }: Pod, gracePeriodSeconds: number | undefined, signal: AbortSignal): Promise<void> {
    const options = { preconditions: { uid: metadata.uid }, gracePeriodSeconds, signal };
    await unlessNotFound(this.#context.client.delete(this.resource, metadata, options));
    this.#deletedUid = metadata.uid;
  }
}

function isRefusal(error: unknown): boolean {
  return error instanceof StepError || isInvalid(error) || (isForbidden(error) && !isOverQuota(error));
}
