import {
  parseTime,
  Waits,
  type ChunkSummary,
  type ControllerConfig,
  type Workflow,
  type WorkflowSpec,
} from '@tiphys/core';
import type { Environment, Variables } from '@tiphys/expr';
import { clusterKinds } from '../kinds/index.ts';
import { LoadedWorkflow } from '../loaded/loaded-workflow.ts';
import { runCall } from '../rules/call.ts';
import { Chunker } from '../rules/chunker.ts';
import type { CallSite, Context, KindTable } from '../rules/contract.ts';
import { Budget } from '../runtime/budget.ts';
import { Guard } from '../runtime/guard.ts';
import { Runtime } from '../runtime/runtime.ts';
import type { Process } from '../runtime/scheduler.ts';
import type { ControllerSettings } from '../runtime/view.ts';
import { Globals, type FixedInputs } from '../scope/globals.ts';
import { Library } from '../scope/library.ts';
import { seededRandom } from '../scope/random.ts';
import { SendWindow } from '../sharing/send-window.ts';
import { Slots } from '../sharing/slots.ts';
import { WorkflowLocks } from '../sharing/workflow-locks.ts';
import { recordNodeEvents } from '../telemetry/node-events.ts';
import { Trace, workflowSpan } from '../telemetry/trace.ts';
import { UserMetrics } from '../telemetry/user-metrics.ts';
import { Collector } from './clean-up.ts';
import { snapshotOf } from './snapshot.ts';

export interface Settings extends ControllerSettings {
  /** By default those that run steps in the cluster. */
  kinds?: KindTable;
  partialEvaluation?: PartialEvaluation;
  /** Of all chunks that the stored workflow has. Without them, a new node could take the ID of one in a chunk. */
  chunks?: ReadonlyMap<string, ChunkSummary>;
}

/** For a run in which some values are unknown, and what hangs on them is set aside. */
export interface PartialEvaluation {
  /** Adds the `unknowns` to every environment. */
  environment(run: Context, env: Environment, purpose: string): Environment;
  /** Wraps every process, to catch it when it needs one. */
  supervise(process: Process): Process;
}

export const deadlineMessage = 'Step exceeded its deadline';

/** Puts the layers of one workflow together. Only the lifecycle sees it whole: kinds and rules see a `Context`. */
export class Run extends Runtime implements Context {
  readonly settings: Settings;
  readonly kinds: KindTable;
  readonly library = new Library(this);
  readonly globals = new Globals(this);
  readonly locks = new WorkflowLocks(this);
  readonly budget: Budget;
  readonly chunker = new Chunker(this);
  readonly sendWindow = new SendWindow();
  readonly podSlots = new Slots(this.scheduler, () => this.spec.parallelism);
  readonly cleanUp = new Collector(this);
  unrecorded: ReadonlySet<string> = new Set();

  readonly metrics = new UserMetrics(this);
  readonly trace: Trace | undefined;
  readonly waits: Waits;

  #loaded = new LoadedWorkflow(this.workflow, {});

  constructor(workflow: Workflow, settings: Settings) {
    super(workflow, settings.chunks);
    this.settings = settings;
    this.kinds = settings.kinds ?? clusterKinds;
    this.scheduler.supervisor = settings.partialEvaluation;
    this.budget = new Budget(this);
    recordNodeEvents(this);
    this.waits = new Waits(workflow);
    if (!this.isCompleted && settings.isTraced?.(workflowSpan(workflow).traceId)) this.trace = new Trace(this);
  }

  /** Empty until the spec is known to be well formed. */
  get loaded(): LoadedWorkflow {
    return this.#loaded;
  }

  get spec(): Readonly<WorkflowSpec> {
    return this.#loaded.spec;
  }

  get config(): ControllerConfig {
    return this.settings.config();
  }

  load(spec: WorkflowSpec): void {
    this.#loaded = new LoadedWorkflow(this.workflow, spec);
  }

  snapshot(): Workflow {
    return snapshotOf(this);
  }

  call(site: CallSite): Process {
    return runCall(this, site);
  }

  guard(onExit: boolean): Guard {
    const open = new Guard(this.scheduler);
    const { shutdown } = this.#loaded;
    if (shutdown === 'Terminate' || (shutdown && !onExit)) {
      return open.until(0, `workflow shutdown with strategy:  ${shutdown}`);
    }
    const startedAt = parseTime(this.status.startedAt);
    const seconds = this.spec.activeDeadlineSeconds;
    return onExit || startedAt === undefined || seconds === undefined
      ? open
      : open.until(startedAt + seconds * 1000, deadlineMessage);
  }

  environment(variables: Variables, purpose: string, fixed: FixedInputs = {}): Environment {
    const env = {
      variables: this.globals.completing(variables),
      budget: this.scheduler.expressions,
      random: seededRandom(`${this.identity.uid}/${fixed.acrossRuns ? '' : this.number}/${purpose}`),
      now: () => {
        this.journal.decided('clockRead');
        return fixed.now ?? this.now;
      },
    };
    return this.settings.partialEvaluation?.environment(this, env, purpose) ?? env;
  }
}
