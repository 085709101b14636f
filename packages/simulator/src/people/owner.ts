import {
  answerTo,
  holdMsOf,
  holdOf,
  isAtBreakpoint,
  isFailure,
  isFinished,
  nodesOf,
  pendingRequests,
  requestPatch,
  runNumber,
  type Workflow,
  type WorkflowRequest,
} from '@tiphys/core';
import { resubmit } from '@tiphys/engine';
import { resources } from '@tiphys/kube';
import { isSameJson } from '../api/json.ts';
import { wholeOf } from '../cluster/chunks.ts';
import type { Plan, PlannedRetry } from '../scenario/plan.ts';
import type { Simulation } from '../simulation.ts';
import { someRepair, templateSpecOf } from './repairs.ts';
import {
  decoded,
  resubmittedByStockCli,
  resumedByStockCli,
  retriedByStockCli,
  stockCli,
  waitingSuspendNodes,
} from './stock-cli.ts';

const kubectl = 'kubectl';

export const userActions = [
  'stop',
  'terminate',
  'suspend',
  'resume',
  'retry',
  'repair',
  'malformed',
  'delete',
  'replace',
] as const;
export type UserAction = (typeof userActions)[number];

/** The person whose workflow it is. They submit it, resume it when it waits for them, and retry it when it has failed. */
export class Owner {
  readonly plan: Plan;
  /** The workflow as it was last stored. */
  latest: Workflow | undefined;
  /** Something was done to it that the undisturbed run did not do, and that may change how it ends. */
  wasDiverted = false;
  readonly #simulation: Simulation;
  /** That of the planned workflow, or of its latest resubmit. */
  #name: string | undefined;
  #resubmitsMade = 0;
  #retriesMade = 0;
  #requestsMade = 0;
  #actionsPending = 0;
  #repairsMade = 0;
  #revision = 0;

  constructor(simulation: Simulation, plan: Plan) {
    this.#simulation = simulation;
    this.plan = plan;
    this.#later(plan.submitAfterMs, () => this.#submit());
    simulation.server.onWrite(resources.workflows, ({ object }) => {
      if (object.metadata.name !== this.#name) return;
      this.latest = object;
      for (const kind of ['retry', 'skip', 'stop'] as const) {
        const answer = answerTo(object, kind);
        if (answer?.applied && answer.id?.startsWith('whim')) this.wasDiverted = true;
      }
      if (this.#mayRepair(object)) this.#later(simulation.random.pick([0, 1, 8, 100, 700]), () => this.actOn('repair'));
      if (this.#actionsPending === 0 && this.#duty(object))
        this.#later(simulation.random.pick([1, 8, 100, 1500]), () => {});
    });
  }

  get isBusy(): boolean {
    return this.#actionsPending > 0;
  }

  /** Does something at a moment that it was not planned for, by label or in the stock CLI's way. */
  actOn(userAction: UserAction): void {
    const { server, random } = this.#simulation;
    const stored = this.#stored();
    if (!stored) return;
    const byLabel = random.chance(0.6) || isFinished(stored.status?.phase);
    const patchSpec = (spec: object): void =>
      void server.patch(stockCli, resources.workflows, stored.metadata, { type: 'merge', body: { spec } });
    switch (userAction) {
      case 'stop':
      case 'terminate': {
        const value = userAction === 'stop' ? 'Stop' : 'Terminate';
        this.wasDiverted = true;
        return byLabel ? this.#request({ kind: 'stop', value, options: {} }, 'whim') : patchSpec({ shutdown: value });
      }
      case 'suspend':
        return byLabel ? this.#request({ kind: 'suspend', options: {} }, 'whim') : patchSpec({ suspend: true });
      case 'resume':
        return this.#resume(stored);
      case 'retry':
        return this.#request({ kind: 'retry', options: {} }, 'whim');
      case 'repair':
        this.#editTemplate();
        return this.#request(someRepair(random, this.plan, stored), 'whim');
      case 'malformed':
        return this.#request({ kind: 'stop', options: { nodeFieldSelector: 'nonsense' } }, 'whim');
      case 'delete':
      case 'replace':
        this.wasDiverted = true;
        server.delete(kubectl, resources.workflows, stored.metadata);
        if (userAction === 'replace') this.#later(random.pick([0, 10, 400]), () => this.#submit());
    }
  }

  #submit(): void {
    this.#retriesMade = 0;
    this.wasDiverted = false;
    const { server } = this.#simulation;
    // It is still there if what was deleted was a resubmit.
    if (server.find(resources.workflows, this.plan.workflow.metadata))
      server.delete(kubectl, resources.workflows, this.plan.workflow.metadata);
    this.#name = this.plan.workflow.metadata.name;
    const { metadata, spec } = this.plan.workflow;
    this.#editTemplate();
    const reference = this.plan.hasTemplate && { templates: undefined, workflowTemplateRef: { name: metadata.name } };
    server.create(kubectl, resources.workflows, { metadata, spec: { ...spec, ...reference } });
  }

  #editTemplate(): void {
    const { server } = this.#simulation;
    const { name, namespace } = this.plan.workflow.metadata;
    if (!this.plan.hasTemplate) return;
    const [metadata, spec] = [{ name, namespace }, templateSpecOf(this.plan, ++this.#revision)];
    if (this.#revision === 1) server.create(kubectl, resources.workflowTemplates, { metadata, spec });
    else server.patch(kubectl, resources.workflowTemplates, metadata, { type: 'merge', body: { spec } });
  }

  #mayRepair({ status }: Workflow): boolean {
    if (this.#repairsMade >= (this.plan.repairs ?? 0) || !(status?.nodes ?? status?.compressedNodes)) return false;
    const hasFailure = Object.values(nodesOf(status)).some(({ phase }) => isFailure(phase));
    if (!this.#simulation.random.chance(hasFailure ? 0.5 : 0.08)) return false;
    this.#repairsMade++;
    return true;
  }

  #duty(workflow: Workflow): (() => void) | undefined {
    const { phase } = workflow.status ?? {};
    if (pendingRequests(workflow).length > 0) return undefined;
    const retry = this.plan.retries[this.#retriesMade];
    if (isFinished(phase)) return isFailure(phase) && retry ? () => this.#retry(workflow, retry) : undefined;
    if (holdOf(workflow.status) && !workflow.spec.shutdown && holdMsOf(workflow.metadata.annotations) === Infinity)
      return () => this.#endHold();
    if (Object.values(nodesOf(workflow.status)).some(isAtBreakpoint))
      return () => this.#request({ kind: 'resume', options: {} }, 'planned');
    const isWaiting =
      workflow.spec.suspend ||
      waitingSuspendNodes(workflow).some(
        ({ templateName = '' }) => !this.plan.templates.get(templateName)?.suspend?.duration,
      );
    return isWaiting ? () => this.#resume(workflow) : undefined;
  }

  #endHold(): void {
    const retry = this.plan.retries[this.#retriesMade++];
    this.#request(retry ? { kind: 'retry', options: {} } : { kind: 'stop', value: 'Stop', options: {} }, 'whim');
  }

  #retry(stored: Workflow, { by, isResubmit, options }: PlannedRetry): void {
    const { server, timeline } = this.#simulation;
    this.#retriesMade++;
    const { parameters = [] } = options;
    if (isResubmit) {
      const nameSuffix = `r${++this.#resubmitsMade}`;
      const workflow =
        by === 'label'
          ? resubmit(wholeOf(stored), { parameters, memoized: { nameSuffix } })
          : resubmittedByStockCli(stored, parameters, nameSuffix, timeline.now);
      this.#name = workflow.metadata.name;
      return void server.create(by === 'label' ? 'server' : stockCli, resources.workflows, workflow);
    }
    if (by === 'label') return this.#request({ kind: 'retry', options }, 'planned');
    const { workflow, pods } = retriedByStockCli(stored, timeline.now, parameters);
    for (const name of pods) {
      const pod = { namespace: stored.metadata.namespace, name };
      if (server.find(resources.pods, pod)) server.delete(stockCli, resources.pods, pod);
    }
    server.replace(stockCli, resources.workflows, workflow);
  }

  #resume(stored: Workflow): void {
    const { server, random, timeline } = this.#simulation;
    const workflowOnly = stored.spec.suspend && random.chance(0.5);
    // What the stock CLI drops before the controller has seen it is lost, as docs/extensions.md says.
    if (random.chance(0.6) || (!stored.status?.phase && !isSameJson(stored, decoded(stored))))
      this.#request({ kind: 'resume', options: { workflowOnly, run: runNumber(stored) } }, 'planned');
    else server.replace(stockCli, resources.workflows, resumedByStockCli(stored, timeline.now));
  }

  /** Like the server, it sends none while the same label is still waiting for its answer. */
  #request(request: WorkflowRequest, reason: 'whim' | 'planned'): void {
    const stored = this.#stored();
    if (!stored || pendingRequests(stored).includes(request.kind)) return;
    const options = { ...request.options, id: `${reason}-${++this.#requestsMade}`, uid: stored.metadata.uid };
    this.#simulation.server.patch(kubectl, resources.workflows, stored.metadata, {
      type: 'merge',
      body: requestPatch({ ...request, options }),
    });
  }

  /** Takes the action, and then does whatever the workflow is waiting for. */
  #later(delayMs: number, action: () => void): void {
    this.#actionsPending++;
    this.#simulation.timeline.after(delayMs, () => {
      this.#actionsPending--;
      action();
      const stored = this.#stored();
      if (stored) this.#duty(stored)?.();
    });
  }

  #stored(): Workflow | undefined {
    return this.#simulation.server.find(resources.workflows, { ...this.plan.workflow.metadata, name: this.#name });
  }
}
