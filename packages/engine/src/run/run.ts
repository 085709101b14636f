import {
  identityOf,
  isFinished,
  Waits,
  nodesOf,
  parseTime,
  type ControllerConfig,
  type NodeStatus,
  type ObjectMeta,
  type Pod,
  type PodGC,
  type Workflow,
  type WorkflowIdentity,
  type WorkflowSpec,
  type WorkflowStatus,
  type WorkflowTaskResult,
} from '@tiphys/core';
import type { Environment, Variables } from '@tiphys/expr';
import type { TaskEntry } from '../agent/contract.ts';
import type { StepRuntime } from '../pod/contract.ts';
import type { CallSite, Kind, Work } from '../rules/call-site.ts';
import { Globals } from '../scope/globals.ts';
import { seededRandom } from '../scope/random.ts';
import { Claims } from '../sharing/claims.ts';
import type { LiveSteps } from '../sharing/live-steps.ts';
import { SendWindow } from '../sharing/send-window.ts';
import { Slots } from '../sharing/slots.ts';
import { Library } from '../spec/library.ts';
import { Trace, workflowSpan } from '../telemetry/trace.ts';
import { UserMetrics } from '../telemetry/user-metrics.ts';
import { Budget } from './budget.ts';
import { Events } from './events.ts';
import { Evidence } from './evidence.ts';
import { Guard } from './guard.ts';
import { Journal } from './journal.ts';
import { NodeTree, type Outcome } from './node-tree.ts';
import { Outbox } from './outbox.ts';
import { runNumber } from './run-number.ts';
import { Scheduler, Signal, type Process } from './scheduler.ts';
import { snapshotOf } from './snapshot.ts';
import { StatusSize } from './status-size.ts';

export interface Settings {
  /** The current configuration; it may change while a workflow runs. */
  config(): ControllerConfig;
  runtime: StepRuntime;
  controllerNamespace: string;
  /** The one namespace that the controller manages, if it does not manage all. */
  managedNamespace?: string;
  /** Shared by the workflows of one controller. */
  liveSteps?: LiveSteps;
  /** Set only by `tiphys plan` and the preview of a retry. */
  rehearsal?: Rehearsal;
  /** Must give the same answer for the same ID. Without it nothing is traced. */
  isTraced?: (traceId: string) => boolean;
  /** Spec fields that a submitter may set in spite of `workflowRestrictions`. */
  openFields?: readonly string[];
}

/** Where a run without a cluster differs from a real one. */
export interface Rehearsal {
  environment(run: Run, env: Environment, purpose: string): Environment;
  /** Wraps every process. */
  supervise(process: Process): Process;
  /** Wraps every attempt at a template. */
  perform(work: Work, kind: Kind): Process<Outcome>;
  /** Text that stands in for a value which only a cluster would have. */
  unknown(label: string): string;
}

export interface FixedInputs {
  /** A stored time that stands for the clock. */
  now?: number;
  /** Keep random values after a manual retry too. */
  acrossRuns?: boolean;
}

export const deadlineMessage = 'Step exceeded its deadline';

/** What all processes of one workflow share. All of it is derived from the stored workflow and the evidence. */
export class Run {
  /** As last stored, with `edits` still to be made. Its status is out of date: see `status` and `nodes`. */
  workflow: Workflow;
  edits: { metadata?: Pick<ObjectMeta, 'labels' | 'annotations'>; spec?: WorkflowSpec } | undefined;
  readonly identity: WorkflowIdentity;
  readonly number: number;
  readonly settings: Settings;
  /** The spec that runs, once it is known to be well formed. */
  spec: WorkflowSpec = {};
  readonly status: WorkflowStatus;
  readonly nodes: NodeTree;
  readonly waits: Waits;

  readonly scheduler = new Scheduler();
  readonly journal = new Journal();
  readonly outbox = new Outbox(this.scheduler);
  readonly events = new Events(this);
  readonly metrics = new UserMetrics(this);
  readonly trace: Trace | undefined;
  readonly library = new Library(this);
  readonly globals = new Globals(this);
  readonly claims: Claims;
  readonly budget: Budget;
  readonly sendWindow = new SendWindow();
  readonly podSlots = new Slots(this.scheduler, () => this.spec.parallelism);
  readonly completed = new Signal();
  /** With its tags substituted; empty if the workflow has none. */
  podGC: PodGC | undefined;
  readonly podGCKnown = new Signal();

  readonly pods = new Evidence<Pod>();
  readonly taskResults = new Evidence<WorkflowTaskResult>();
  readonly tasks = new Evidence<TaskEntry>();
  /** The evidence whose clean-up has begun. */
  readonly collecting = new Set<string>();
  /** Names of nodes that have a pod or a task but were lost with an unsaved status. */
  unrecorded: readonly string[] = [];

  /** Templates call templates; passing this in keeps the kinds from importing the rules that import them. */
  readonly call: (site: CallSite) => Process;

  constructor(workflow: Workflow, settings: Settings, call: (run: Run, site: CallSite) => Process) {
    const { nodes: _nodes, compressedNodes: _compressed, ...status } = workflow.status ?? {};
    this.workflow = { ...workflow, status: undefined };
    this.identity = identityOf(workflow);
    this.number = runNumber(workflow);
    this.waits = new Waits(workflow);
    this.settings = settings;
    this.scheduler.supervisor = settings.rehearsal;
    this.status = status;
    this.nodes = new NodeTree(nodesOf(workflow.status), {
      workflowName: this.identity.name,
      scheduler: this.scheduler,
      journal: this.journal,
      size: new StatusSize({
        whole: () => snapshotOf(this),
        withoutNodes: () => ({ ...this.workflow, spec: this.edits?.spec ?? this.workflow.spec, status: this.status }),
      }),
      onPhase: (node: NodeStatus) => {
        this.events.nodeChanged(node);
        this.metrics.nodeChanged(node);
        this.trace?.nodeChanged(node);
      },
    });
    if (!this.isCompleted && settings.isTraced?.(workflowSpan(workflow).traceId)) this.trace = new Trace(this);
    this.budget = new Budget(this, settings.liveSteps);
    this.claims = new Claims(this);
    this.call = (site) => call(this, site);
  }

  get now(): number {
    return this.scheduler.now;
  }

  get config(): ControllerConfig {
    return this.settings.config();
  }

  get isCompleted(): boolean {
    return isFinished(this.status.phase);
  }

  get shutdown(): 'Stop' | 'Terminate' | undefined {
    const { shutdown } = this.spec;
    return shutdown ? (shutdown === 'Terminate' ? 'Terminate' : 'Stop') : undefined;
  }

  get isSuspended(): boolean {
    return this.spec.suspend === true && !this.shutdown;
  }

  setStatus(changes: Partial<WorkflowStatus>): void {
    const keys = Object.keys(changes) as (keyof WorkflowStatus)[];
    if (keys.every((key) => this.status[key] === changes[key])) return;
    this.nodes.size.otherChanges(
      keys.map((key) => this.status[key]),
      Object.values(changes),
    );
    Object.assign(this.status, changes);
    this.journal.touch();
  }

  /** The workflow's own cutoffs. Exit handlers outlive Stop and the deadline, but not Terminate. */
  guard(onExit: boolean): Guard {
    const open = new Guard(this.scheduler);
    if (this.shutdown === 'Terminate' || (this.shutdown && !onExit)) {
      return open.until(0, `workflow shutdown with strategy:  ${this.shutdown}`);
    }
    const startedAt = parseTime(this.status.startedAt);
    const seconds = this.spec.activeDeadlineSeconds;
    return onExit || startedAt === undefined || seconds === undefined
      ? open
      : open.until(startedAt + seconds * 1000, deadlineMessage);
  }

  /** For tags and expressions. Random values depend only on `purpose`, so they come out the same after a crash. */
  environment(variables: Variables, purpose: string, fixed: FixedInputs = {}): Environment {
    const env = {
      variables: this.globals.completing(variables),
      random: seededRandom(`${this.identity.uid}/${fixed.acrossRuns ? '' : this.number}/${purpose}`),
      now: () => {
        this.journal.pin();
        return fixed.now ?? this.now;
      },
    };
    return this.settings.rehearsal?.environment(this, env, purpose) ?? env;
  }
}
