import { agentKeysOf, GenuineResults, isFinished, messageOf, ResultSigner, type WorkflowTaskSet } from '@tiphys/core';
import {
  agentKeyPatch,
  completedPatch,
  entriesOf,
  newTaskSet,
  planSpec,
  specPatch,
  statusPatch,
  StepError,
  type SpecChange,
  type TaskEntry,
  type TaskRequest,
} from '@tiphys/engine';
import { isForbidden, isInvalid, isNotFound, resources } from '@tiphys/kube';
import { unlessGone } from '../pod-writes.ts';
import { type Workload, giveUp, type OpenAssignment } from './assignment.ts';
import { Latest } from '../latest.ts';
import { createOwned, signingKeyOf, type AgentContext } from './owned-objects.ts';

/** Keeps one TaskSet in step with the tasks that it should hold. */
export class AgentTaskSet {
  readonly resource = resources.workflowTaskSets;
  readonly latest = new Latest<WorkflowTaskSet>();
  readonly name: string;
  readonly #context: AgentContext;
  readonly #genuine = new GenuineResults();
  #trusted: { signingKey?: string; publicKey?: string } = {};
  #read: { from?: WorkflowTaskSet; entries: ReadonlyMap<string, TaskEntry> } = { entries: new Map() };

  constructor(context: AgentContext, name: string) {
    this.#context = context;
    this.name = name;
  }

  get entries(): ReadonlyMap<string, TaskEntry> {
    const { value } = this.latest;
    if (this.#read.from !== value) this.#read = { from: value, entries: entriesOf(value, this.#genuine) };
    return this.#read.entries;
  }

  get isEmpty(): boolean {
    return this.entries.size === 0 && Object.keys(this.latest.value?.status?.nodes ?? {}).length === 0;
  }

  get hasFinishedTask(): boolean {
    return this.entries.values().some(({ result }) => isFinished(result?.phase));
  }

  get takesOnlySigned(): boolean {
    return agentKeysOf(this.latest.value) !== undefined;
  }

  /** Has the results that are signed with this key believed, by later controllers and agents too. */
  async trust(signingKey: string | undefined, signal: AbortSignal): Promise<void> {
    const stored = this.latest.value;
    const publicKey = this.#publicKeyOf(signingKey);
    const body = stored && publicKey && agentKeyPatch(stored, publicKey);
    if (!body) return;
    this.latest.set(
      await this.#context.client.patch(this.resource, stored.metadata, { type: 'json', body }, { signal }),
    );
  }

  #publicKeyOf(signingKey: string | undefined): string | undefined {
    if (this.#trusted.signingKey !== signingKey)
      this.#trusted = { signingKey, publicKey: signingKey && new ResultSigner(signingKey).publicKey };
    return this.#trusted.publicKey;
  }

  hasFinished({ nodeId, attempt }: TaskRequest): boolean {
    const entry = this.entries.get(nodeId);
    return entry?.attempt === attempt && isFinished(entry.result?.phase);
  }

  /** Adds the open tasks and prunes the released ones. Returns the IDs of those that must wait for room. */
  async writeSpec(open: readonly OpenAssignment[], workload: Workload, signal: AbortSignal): Promise<Set<string>> {
    const stored = this.latest.value;
    const wanted = new Map(open.map(({ request, placement }) => [request.nodeId, placement]));
    const change = planSpec(stored, wanted, (nodeId, attempt) => workload.isReleased(nodeId, attempt));
    if (change.put.size + change.remove.length === 0) return new Set(change.held);
    try {
      await this.#write(stored, change, signal);
    } catch (error) {
      const isRefusal =
        error instanceof StepError || isForbidden(error) || (!stored && (isInvalid(error) || isNotFound(error)));
      if (!isRefusal || change.put.size === 0) throw error;
      const refused = open.filter(({ request }) => change.put.has(request.nodeId));
      giveUp(refused, `the step cannot be handed to the agent: ${messageOf(error)}`);
    }
    return new Set(change.held);
  }

  /** Only after the spec: an agent that started in between would take a task without a result for a new one. */
  async pruneStatus(signal: AbortSignal): Promise<void> {
    const stored = this.latest.value;
    const body = stored && statusPatch(stored);
    if (!body) return;
    const options = { subresource: 'status', signal };
    this.latest.set(await this.#context.client.patch(this.resource, stored.metadata, { type: 'json', body }, options));
  }

  /** Only Argo's clients read the label. */
  async labelCompleted(isCompleted: boolean, signal: AbortSignal): Promise<void> {
    const stored = this.latest.value;
    const body = stored && completedPatch(stored, isCompleted);
    if (!body) return;
    const patch = this.#context.client.patch(this.resource, stored.metadata, { type: 'json', body }, { signal });
    await unlessGone(patch.then((patched) => this.latest.set(patched)));
  }

  async #write(stored: WorkflowTaskSet | undefined, change: SpecChange, signal: AbortSignal): Promise<void> {
    const { client, workflow, config } = this.#context;
    if (!stored) {
      const agentKey = this.#publicKeyOf(signingKeyOf(this.#context, this.name));
      const created = newTaskSet(workflow, this.name, change.put, config().instanceID, agentKey);
      return createOwned(this.#context, this, created, signal);
    }
    const patch = { type: 'json', body: specPatch(stored, change) } as const;
    this.latest.set(await client.patch(this.resource, stored.metadata, patch, { signal }));
  }
}
