// The contract between the lifecycle, the rules and the kinds.
//
// A rule applies around every kind: parallelism, inputs, locks, memoization, retries, time limits and hooks. A kind does
// the work of one attempt. Both are generators that adopt the nodes which they find, so running them again from their
// start is how the engine recovers. They must come to the same result then, or note a decision.
import type {
  TemplateKind,
  Waits,
  Arguments,
  ChunkMembers,
  ControllerConfig,
  Inputs,
  NodeStatus,
  NodeType,
  Template,
} from '@tiphys/core';
import type { Environment, Variables } from '@tiphys/expr';
import type { Target } from '@tiphys/spec';
import type { Abort } from '../runtime/abort.ts';
import type { Budget, Applicant } from '../runtime/budget.ts';
import type { Guard } from '../runtime/guard.ts';
import type { Outcome } from '../runtime/node-store.ts';
import type { Signal, Order, Process } from '../runtime/scheduler.ts';
import type { Evaluating, Globals } from '../scope/globals.ts';
import type { Library } from '../scope/library.ts';
import type { FailFast } from '../sharing/fail-fast.ts';
import type { SendWindow } from '../sharing/send-window.ts';
import type { Slots } from '../sharing/slots.ts';
import type { WorkflowLocks } from '../sharing/workflow-locks.ts';
import type { Trace } from '../telemetry/trace.ts';
import type { UserMetrics } from '../telemetry/user-metrics.ts';

/** All that a kind or a rule may touch. The workflow's own phase, its spec and its clean-up are the lifecycle's. */
export interface Context extends Evaluating {
  readonly kinds: KindTable;
  readonly library: Library;
  readonly globals: Globals;
  readonly locks: Pick<WorkflowLocks, 'acquire' | 'release' | 'holdsAny' | 'status'>;
  readonly budget: Budget;
  readonly chunker: Chunks;
  readonly sendWindow: SendWindow;
  /** The workflow's `parallelism`. */
  readonly podSlots: Slots;
  readonly cleanUp: CleanUp;
  /** Names of nodes that have a pod or a task but were lost with an unsaved status, and of all that they lie in. */
  readonly unrecorded: ReadonlySet<string>;

  readonly metrics: Pick<UserMetrics, 'followNode'>;
  readonly trace: Pick<Trace, 'traceparent' | 'record'> | undefined;
  readonly waits: Pick<Waits, 'set'>;

  /** Runs a template under the rules, until its node has ended. */
  call(site: CallSite): Process;
  /** The workflow's own cutoffs. Exit handlers outlive Stop and the deadline, but not Terminate. */
  guard(onExit: boolean): Guard;
}

/** A kind hands in its evidence here. It is removed once the node has ended, and that is stored. */
export interface CleanUp {
  /** The node is new, and has been given a slot. That is stored before its pod is made. */
  granted(node: NodeStatus): void;
  pod(name: string, ending: NodeStatus): void;
  taskResult(name: string, ending: NodeStatus): void;
  task(nodeId: string, ending: NodeStatus): void;
  /** The pods of nodes that have been pruned. */
  prunedPods(): void;
}

/** Takes the nodes of steps that have ended, and moves them to the database once the workflow is large. */
export interface Chunks {
  /** Whether steps end faster than the database takes their nodes. */
  readonly isBehind: boolean;
  /** Fires when a chunk has been written. */
  readonly progressed: Signal;
  /** The step's hooks have ended too. Without `loop` its own node stays, for the steps that read it. */
  offer(node: NodeStatus, loop?: LoopOffer): void;
  /** Brings back the steps of a call that has been reopened, which would otherwise find none and run them again. */
  restoreInside(call: NodeStatus): Process;
}

/** Where a loop's member, or a chunk node of such, belongs. */
export interface LoopOffer {
  group: NodeStatus;
  stepName: string;
  members: ChunkMembers;
}

/** One call of a steps or DAG template, as its members see it. */
export interface Caller {
  readonly work: Work;
  readonly node: NodeStatus;
  readonly scope: string;
  /** The outputs and states of its members. */
  readonly siblings: Variables;
  readonly slots: Slots;
  readonly depth: number;
  readonly isInHook: boolean;
  readonly isRecursive: boolean;
  readonly hasDaemons: boolean;
  readonly failFast: FailFast | undefined;
  /** Fires when all members have settled, which ends the daemons among them. */
  readonly ending: Signal;
  readonly isEnding: boolean;
  /** Given a node somewhere inside the template, names the groups or tasks of the template that wait for it. */
  readonly followersOf: (nodeName: string) => string[];
  /** Whether a step that waits for this member has begun. The member had then ended, though it may have left no pod. */
  wasPassed(name: string): boolean;
}

/** One use of a template: the entry point, a step, a loop's member or a hook. */
export interface CallSite {
  /** The name of its node. */
  name: string;
  parents: readonly NodeStatus[];
  boundary?: Caller;
  target: Target;
  /** Evaluated if the node has no inputs yet, and for an attempt, which adds to the variables that they read. */
  arguments(extend?: (variables: Variables) => Variables): Arguments;
  /** What the template sees besides its inputs: the globals, and for an inline template all that its step sees. */
  variables: Variables;
  order: Order;
  hooked?: boolean;
  /** Part of an exit handler, so it outlives Stop and the workflow's deadline. */
  onExit: boolean;
  captureResult?: boolean;
  /** Whether that result is sure to be read. */
  needsResult?: boolean;
  isOfLoop?: boolean;
  /** Whether a failure here is sure to fail the template that it is in, or else the workflow. */
  failsCaller?: boolean;
  /** Of the templates around it whose `failureStrategy` stops running steps. Hooks have none. */
  abort?: Abort;
}

/** One attempt at a template, as its kind gets it. Its node exists, and it may start. */
export interface Work {
  run: Context;
  site: CallSite;
  node: NodeStatus;
  /** As written, tags and all, but for the names of its members. */
  template: Template;
  scope: string;
  inputs: Inputs | undefined;
  env: Environment;
  guard: Guard;
  /** Earlier attempts, oldest first. */
  earlier: readonly NodeStatus[];
  /** The daemon is ready, so later steps may start. */
  onDaemoned(): void;
}

/** A kind of template. Retries, locks, memoization, limits and deadlines are applied around it. */
export interface Kind {
  nodeType(config: ControllerConfig): NodeType;
  /** `pod` counts against the workflow's `parallelism` and its caller's, `step` against its caller's alone. */
  occupies: 'pod' | 'step' | 'nothing';
  /** Whether it only holds other nodes. It then has no deadline of its own: its members are ended instead. */
  holdsSteps?: boolean;
  perform(work: Work): Process<Outcome>;
}

export type KindTable = Readonly<Record<TemplateKind, Kind>>;

export function guardOf(run: Context, { onExit, abort }: CallSite): Guard {
  return run.guard(onExit).under(abort);
}

export function applicantOf({ name, hooked, boundary }: Pick<CallSite, 'name' | 'hooked' | 'boundary'>): Applicant {
  return { name, isInHook: hooked === true || boundary?.isInHook === true };
}

/** The fields of a node that say which template it stands for. */
export function siteFields(
  run: Context,
  { target, boundary, hooked }: Pick<CallSite, 'target' | 'boundary' | 'hooked'>,
): Partial<NodeStatus> {
  return {
    templateName: target.template || undefined,
    templateRef: target.templateRef,
    templateScope: boundary?.scope ?? run.loaded.scope,
    nodeFlag: hooked ? { hooked } : undefined,
  };
}
