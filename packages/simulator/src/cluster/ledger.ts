import {
  annotations,
  labels,
  nameHash,
  owningWorkflow,
  type AgentTask,
  type Pod,
  type WorkflowIdentity,
} from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { queueIn, stepKey, type QueuedStep, type WorkerTaskSet } from '@tiphys/step-protocol/workers';
import type { ApiServer } from '../api/server.ts';
import { callAnnotation, planOf, revisionAnnotation, type Plan, type Scenario, type Script } from '../scenario/plan.ts';
import { Runs } from './runs.ts';

export interface Result {
  phase: 'Succeeded' | 'Failed';
  output: string;
}

/** One attempt at a step, from when its pod was created, its task was handed to an agent, or it entered the workers' queue. */
export interface Execution {
  kind: 'pod' | 'task' | 'warm';
  workflow: WorkflowIdentity;
  plan: Plan;
  nodeId: string;
  nodeName: string;
  attempt: string;
  /** How many retries and skips came before it. */
  run: number;
  template: string;
  input: string;
  script: Script;
  startedAt: number;
  /** Its pod may be running, or its task is waiting for a result. */
  isLive: boolean;
  /** Its pod's containers have started, and not ended. */
  isRunning?: boolean;
  /** Once its script has run to the end. */
  result?: Result;
  /** Somebody other than the controller has deleted its pod. */
  wasRobbed?: boolean;
  /** Its pod was created by a call that had been given up, or beside a second leader, so a cutoff can miss it. */
  isStray?: boolean;
  podGoneAt?: number;
  /** Of the WorkflowTemplate that its pod was made from. */
  revision?: string;
  /** The worker that the queue last gave it to, and the one that has run its command. */
  worker?: string;
  ranIn?: string;
}

export const scriptedFailure = 'the script says so';

/** What really ran, as opposed to what the workflows' statuses say. */
export class Ledger {
  readonly executions: Execution[] = [];
  readonly runs: Runs;
  readonly #scenario: Scenario;
  /** The workers that have crashed, or that somebody has evicted or deleted. */
  readonly harmed = new Map<string, WorkflowIdentity>();
  /** Those whose report a step has overwritten, so that their marks may be lost with them. */
  readonly overwritten = new Set<string>();
  readonly #byPod = new Map<string | undefined, Execution>();
  readonly #listeners: ((execution: Execution) => void)[] = [];

  constructor(server: ApiServer, scenario: Scenario) {
    this.#scenario = scenario;
    this.runs = new Runs(server);
    server.onWrite(resources.pods, ({ before, after, object: pod, at }) => {
      const known = this.ofPod(pod);
      if (known && !after) known.podGoneAt = at;
      const workflow = owningWorkflow(pod);
      if (before || !workflow || pod.metadata.labels?.[labels.component]) return;
      const read = (key: string): string => pod.metadata.annotations?.[key] ?? '';
      const step = {
        nodeId: read(annotations.nodeId),
        attempt: read(annotations.attempt),
        revision: read(revisionAnnotation),
      };
      this.#byPod.set(
        pod.metadata.uid,
        this.#start({ ...step, kind: 'pod', workflow, startedAt: at }, read(callAnnotation)),
      );
    });
    server.onWrite(resources.workflowTaskSets, ({ before, after, object, at }) => {
      const workflow = owningWorkflow(object);
      if (!workflow) return;
      if (object.metadata.labels?.[labels.component])
        return this.#followQueue(workflow, before as WorkerTaskSet, after as WorkerTaskSet, at);
      const tasks = after?.spec?.tasks ?? {};
      for (const each of this.of(workflow.uid)) {
        if (each.kind === 'task' && tasks[each.nodeId]?.attempt !== each.attempt) each.isLive = false;
      }
      for (const [nodeId, task] of Object.entries(tasks)) {
        const { attempt = '' } = task;
        if (this.find(workflow.uid, nodeId, attempt)) continue;
        this.#start({ kind: 'task', workflow, nodeId, attempt, startedAt: at }, callOf(task));
      }
    });
  }

  /** The listener is called before the execution is entered. */
  onStart(listener: (execution: Execution) => void): void {
    this.#listeners.push(listener);
  }

  of(workflowUid: string | undefined): Execution[] {
    return this.executions.filter(({ workflow }) => workflow.uid === workflowUid);
  }

  ofPod({ metadata }: Pod): Execution | undefined {
    return this.#byPod.get(metadata.uid);
  }

  find(workflowUid: string, nodeId: string, attempt: string): Execution | undefined {
    return this.executions.find(
      (each) => each.nodeId === nodeId && each.attempt === attempt && each.workflow.uid === workflowUid,
    );
  }

  findLast(workflowUid: string, nodeId: string, attempt: string): Execution | undefined {
    return this.of(workflowUid).findLast((each) => each.nodeId === nodeId && each.attempt === attempt);
  }

  harm(worker: string, workflow: WorkflowIdentity): void {
    this.harmed.set(worker, workflow);
    for (const each of this.executions) if (each.worker === worker) each.wasRobbed = true;
  }

  #followQueue(
    workflow: WorkflowIdentity,
    before: WorkerTaskSet | undefined,
    after: WorkerTaskSet | undefined,
    at: number,
  ): void {
    const earlier = new Map(queueIn(before).steps.map((step) => [stepKey(step), step]));
    const executionOf = (step: QueuedStep): Execution | undefined =>
      this.findLast(workflow.uid, step.annotations[annotations.nodeId] ?? '', step.attempt);
    for (const step of queueIn(after).steps) {
      const { attempt, job, worker } = step;
      const seen = { kind: 'warm', workflow, nodeId: job?.step.nodeId ?? '', attempt, startedAt: at } as const;
      const execution = earlier.delete(stepKey(step)) ? executionOf(step) : this.#start(seen, job?.launch.at(-1) ?? '');
      if (!execution || !worker || execution.worker === worker) continue;
      execution.worker = worker;
      execution.wasRobbed = this.harmed.has(worker);
    }
    for (const execution of earlier.values().flatMap((step) => [executionOf(step) ?? []].flat())) {
      execution.isLive = execution.isRunning === true;
      execution.podGoneAt = at;
    }
  }

  #start(
    seen: Pick<Execution, 'kind' | 'workflow' | 'nodeId' | 'attempt' | 'startedAt' | 'revision'>,
    call: string,
  ): Execution {
    const [template = '', input = '', nodeName = ''] = call.split(' ');
    const plan = planOf(this.#scenario, seen.workflow.name);
    const script = plan.scripts.get(template);
    if (!script) throw new Error(`${seen.nodeId} has no script: "${call}"`);
    const execution = {
      ...seen,
      plan,
      nodeName,
      template,
      input,
      script,
      run: Number.parseInt(seen.attempt),
      isLive: true,
    };
    for (const listener of this.#listeners) listener(execution);
    this.executions.push(execution);
    return execution;
  }
}

function callOf({ http, plugin, resource }: AgentTask): string {
  return /t\d+ [^"\\]*/.exec(JSON.stringify(http ?? plugin ?? resource))?.[0] ?? '';
}

/** What a template gives for an input. */
export function digitOf(template: string, input: string): number {
  return Number(nameHash(`${template} ${input}`)) % 10;
}

/** Ends the execution as its script says. */
export function complete(execution: Execution): Result {
  const { script, template, input, run, nodeName, workflow, plan } = execution;
  const digit = digitOf(template, input);
  const fails = {
    never: false,
    always: true,
    'in the first run': run === 0 && workflow.name === plan.workflow.metadata.name,
    'at the first attempt': nodeName.endsWith('(0)'),
    'on an odd output': digit % 2 === 1,
  }[script.fails];
  execution.isLive = execution.isRunning = false;
  return (execution.result = { phase: fails ? 'Failed' : 'Succeeded', output: String(digit) });
}
