import { chunksAmong, exitHandlerName, limits, type Outputs } from '@tiphys/core';
import { isWithin } from '../graph/edges.ts';
import { LiveSteps, type LiveCount } from './live-steps.ts';
import type { Outcome } from './node-store.ts';
import type { Process } from './scheduler.ts';
import { sizeOf } from './status-size.ts';
import type { Chunking, RunView } from './view.ts';
import { recordWorkflowEvent } from './workflow-event.ts';

export const limitCondition = 'LimitExceeded';
/** On the nodes that end for it. They may be many, so the cause is in the workflow's message alone. */
export const overLimit = {
  phase: 'Error',
  message: "the workflow has reached a limit: see the workflow's message",
} as const;

/** Ends a step that the workflow has no room for. If it has no node yet, it gets none. */
export class OverLimit extends Error {
  override readonly name = 'OverLimit';
}

/** Who asks for room. */
export interface Applicant {
  name: string;
  isInHook: boolean;
}

interface Allowance {
  /** Of the limits on nodes, memory and work. */
  share: number;
  storedBytes: number;
}

/** Steps stop short of the limits, which leaves room for hooks, and after those for the workflow's exit handler. */
const allowances = {
  step: { share: 1, storedBytes: limits.storedBytes - 80_000 },
  hook: { share: 1.1, storedBytes: limits.storedBytes - 55_000 },
  exitHandler: { share: 1.25, storedBytes: limits.storedBytes - 10_000 },
} satisfies Record<string, Allowance>;

/** A smaller workflow fits in its object, where Argo and clients without a server see all of it. */
const usualChunking: Chunking = { from: 30_000, size: 500 };

/** A loop is judged by its first members once they have taken this much of a limit. */
const sample = { members: 8, share: 1 / 50 };

const longValueBytes = 1000;
/** What is left of a long message that does not fit. */
const briefMessage = 40;
/** Room that is kept for the ends of steps is worth waiting for from this much on, since they seldom use all of it. */
const muchKeptBytes = 10_000;

const staying =
  'Steps that have failed stay there, as do those with global outputs or artifact GC, and the members of a loop whose outputs are read.';

const causes = {
  nodes: `the workflow has reached the limit of ${limits.nodes} nodes. Set nodeStatusOffLoad, or split it into child workflows.`,
  nodesInMemory: `the workflow has reached the limit of ${limits.nodes} nodes in the controller's memory. ${staying} Split it into child workflows.`,
  nodesWithChunks: `the workflow has reached the limit of ${limits.nodesWithChunks} nodes. Split it into child workflows.`,
  database: `the workflow has more than ${limits.stepsWithoutDatabase} steps, which needs a database. Set persistence.nodeStatusOffLoad in the controller's configuration, and retry.`,
  live: 'the workflow has more calls of templates under way than the controller has memory for. Check that each recursion ends, set parallelism on the templates that fan out, or give the controller more memory.',
  depth: `Maximum recursion depth exceeded in ${limits.tooDeepCalls} branches. Check that each recursion ends.`,
  memory:
    `the workflow's nodes, with their names, inputs and outputs, need more than ${limits.nodesMemoryBytes} bytes. ` +
    'Pass large values as artifacts, end a recursion sooner, or split it into child workflows.',
  chunks: `the workflow's nodes would take more than ${limits.chunkBytes} bytes in the database. Pass large values as artifacts, or split it into child workflows.`,
  work: `the workflow's expressions need more than ${limits.workflowWork} operations. Do this work in a step.`,
  stored:
    `the workflow would grow above the limit of ${limits.storedBytes} bytes, with its nodes compressed. ` +
    'Pass large values as artifacts, split it into child workflows, or set nodeStatusOffLoad.',
} as const;

/**
 * What one workflow may take of the controller's memory and processor, and of its object. Past a limit no further step
 * starts: those under way finish, hooks and the exit handler run, and the workflow ends in Error with all that ran.
 */
export class Budget {
  readonly #run: RunView;
  readonly #live: LiveCount = { all: 0, recursive: 0 };
  readonly #liveSteps: LiveSteps;
  #openSteps = 0;
  #tooDeepCalls = 0;
  /** Inputs take memory from when they are bound, which may be long before they have a node. */
  #inputBytes = 0;
  #chunkBytes: number;

  constructor(run: RunView) {
    this.#run = run;
    this.#liveSteps = run.settings.liveSteps ?? new LiveSteps();
    this.#chunkBytes = chunkBytesOf(run);
  }

  /** Why no further step starts. It is stored, since a new engine might well find room. */
  get exceeded(): string | undefined {
    return this.#run.status.conditions?.find(({ type }) => type === limitCondition)?.message;
  }

  get #offloads(): boolean {
    return this.#run.config.persistence?.nodeStatusOffLoad === true;
  }

  /** Undefined if no nodes may move into chunks. */
  get chunking(): Chunking | undefined {
    const { chunking = usualChunking } = this.#run.settings;
    return chunking !== 'never' && this.#offloads ? chunking : undefined;
  }

  /** Whether it has too many steps for each that does not run to be looked at. */
  get isLarge(): boolean {
    return this.size >= usualChunking.from;
  }

  /** Its nodes, or the steps of the templates and loops that are under way if those are more. */
  get size(): number {
    const { byId, inChunks } = this.#run.nodes;
    return Math.max(byId.size + inChunks.size, this.#openSteps);
  }

  /** Whether a further step should wait for others to end. */
  get isCrowded(): boolean {
    if (this.#liveSteps.isCrowded(this.#live)) return true;
    const mayGainRoom = this.#run.nodes.size.endBytes > muchKeptBytes && !this.exceeded;
    return mayGainRoom && this.#lackOfRoom(allowances.step, undefined, muchKeptBytes / 2) === causes.stored;
  }

  /** Whether there is room for what the workflow can do without. */
  canSpare(content: unknown): boolean {
    return sizeOf(content) < longValueBytes || !this.#lackOfRoom({ ...allowances.step, share: 1 / 2 }, content);
  }

  /** Whether there is room for a new node that holds `content`. */
  admits(applicant: Applicant, content?: unknown): boolean {
    if (!applicant.isInHook && this.exceeded) return false;
    const allowance = this.#allowanceOf(applicant, 'step');
    // Hooks go on while the steps around them unwind, unless they are the runaway.
    const isRunaway = (!applicant.isInHook || this.#live.recursive > 0) && this.#liveSteps.isRunaway(this.#live);
    const cause = (isRunaway ? causes.live : this.#overuse(allowance)) ?? this.#lackOfRoom(allowance, content);
    if (cause) this.#exceed(cause);
    return !cause;
  }

  /** Counts the steps of a template or a loop, which take memory before they have nodes. Gives the release. */
  open(steps: number): () => void {
    this.#openSteps += steps;
    return () => (this.#openSteps -= steps);
  }

  /** The workflow will have at least so many steps. If it cannot hold them, it is stopped now and not after hours of work. */
  expect(steps: number): void {
    if (this.#offloads ? steps > limits.nodesWithChunks : steps > limits.stepsWithoutDatabase)
      this.#exceed(this.#offloads ? causes.nodesWithChunks : causes.database);
  }

  /** Nodes have moved into chunks. */
  recount(): void {
    const { byId, size } = this.#run.nodes;
    size.recount(byId.values());
    this.#inputBytes = byId.values().reduce((sum, { inputs }) => sum + sizeOf(inputs), 0);
    this.#chunkBytes = chunkBytesOf(this.#run);
  }

  /** Counts a step as live while the process runs. */
  *countAsLive(step: Process, isRecursive: boolean): Process {
    this.#liveSteps.add(this.#live, 1, isRecursive);
    yield* step;
    this.#liveSteps.add(this.#live, -1, isRecursive);
  }

  close(): void {
    this.#liveSteps.forget(this.#live);
  }

  countTooDeep(): void {
    if (++this.#tooDeepCalls >= limits.tooDeepCalls) this.#exceed(causes.depth);
  }

  bind(inputs: unknown): void {
    this.#inputBytes += sizeOf(inputs);
  }

  /** The step's outcome, or an Error without its values if the workflow cannot keep them as often as it must. */
  fit(applicant: Applicant, ended: Outcome, copies: number): Outcome {
    const outcome = { ...ended, message: this.#fitMessage(ended.message) };
    const { exitCode, result, parameters, artifacts }: Outputs = outcome.outputs ?? {};
    if (result === undefined && !parameters && !artifacts) return outcome;
    const globalBytes = sizeOf(parameters?.filter(({ globalName }) => globalName));
    const values = Array.from({ length: copies }, () => outcome.outputs);
    // Room was kept for short outputs, and a step that has run may also take from the room for hooks.
    const isShort = sizeOf([result, parameters]) < longValueBytes;
    const cause = this.#lackOfRoom(this.#allowanceOf(applicant, isShort ? 'hook' : 'step'), values, globalBytes);
    if (!cause) return outcome;
    this.#exceed(cause);
    const message = `the step ended as ${outcome.phase}, but its outputs do not fit in the workflow: see the workflow's message`;
    return { ...outcome, phase: 'Error', message, outputs: { exitCode, artifacts: isShort ? undefined : artifacts } };
  }

  /**
   * Gives a function through which a loop starts each member. If the first ones show that the whole loop cannot fit, the
   * workflow is stopped then, not after minutes of work. `mayLeave`: they can move into chunks.
   */
  forecast(members: number, mayLeave: boolean): <T>(start: () => T) => T {
    const { expressions } = this.#run.scheduler;
    const used = { members: 0, work: 0, memory: 0 };
    const isHopeless = (amount: number, limit: number, sampled = limit): boolean =>
      used.members >= sample.members && amount > sampled * sample.share && (amount / used.members) * members > limit;
    return (start) => {
      const [work, memory] = [expressions.used, this.#inputBytes];
      const started = start();
      used.members++;
      used.work += expressions.used - work;
      used.memory += this.#inputBytes - memory;
      if (isHopeless(used.work, this.#mostWork)) this.#exceed(causes.work);
      if (isHopeless(used.memory, mayLeave ? limits.chunkBytes : limits.nodesMemoryBytes, limits.nodesMemoryBytes))
        this.#exceed(mayLeave ? causes.chunks : causes.memory);
      return started;
    };
  }

  #fitMessage(message: string | undefined): string | undefined {
    const cause = message && message.length > 2 * briefMessage && this.#lackOfRoom(allowances.step, message);
    if (!cause) return message;
    this.#exceed(cause);
    return `${message.slice(0, briefMessage)}…`;
  }

  #allowanceOf({ name, isInHook }: Applicant, least: 'step' | 'hook'): Allowance {
    if (!isInHook) return allowances[least];
    return isWithin(name, exitHandlerName(this.#run.identity.name)) ? allowances.exitHandler : allowances.hook;
  }

  #overuse({ share }: Allowance): string | undefined {
    const { nodes, scheduler } = this.#run;
    if (!this.#offloads && Math.max(nodes.byId.size, this.#openSteps) >= limits.nodes * share) return causes.nodes;
    if (nodes.byId.size >= limits.nodes * share) return causes.nodesInMemory;
    if (this.size >= limits.nodesWithChunks * share) return causes.nodesWithChunks;
    if (this.#chunkBytes > limits.chunkBytes * share) return causes.chunks;
    if (this.#inputBytes > limits.nodesMemoryBytes * share) return causes.memory;
    return scheduler.expressions.used > this.#mostWork * share ? causes.work : undefined;
  }

  get #mostWork(): number {
    return limits.workflowWork * Math.max(1, this.size / limits.nodes);
  }

  /** `otherBytes` are stored besides the nodes. */
  #lackOfRoom({ share, storedBytes }: Allowance, content: unknown, otherBytes = 0): string | undefined {
    const { size } = this.#run.nodes;
    if (size.plainBytes + sizeOf(content) > limits.nodesMemoryBytes * share) return causes.memory;
    const room = storedBytes - otherBytes;
    const fits = this.#offloads ? size.otherBytes <= room : size.fits(content, room);
    return fits ? undefined : causes.stored;
  }

  #exceed(message: string): void {
    const run = this.#run;
    if (this.exceeded) return;
    run.setStatus({
      conditions: [...(run.status.conditions ?? []), { type: limitCondition, status: 'True', message }],
    });
    run.journal.decided('limitReached');
    recordWorkflowEvent(run, { type: 'Warning', reason: limitCondition, message });
  }
}

function chunkBytesOf({ nodes }: RunView): number {
  return chunksAmong(nodes.byId.values()).reduce((sum, { bytes }) => sum + bytes, 0);
}
