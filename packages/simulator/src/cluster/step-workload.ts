import { annotations, labels, ownedByWorkflow, type WorkflowTaskResult } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import {
  digestOf,
  frame,
  reportKeyVariable,
  signatureAnnotation,
  signatureOf,
  taskResultName,
  type ContainerExit,
  type Report,
} from '@tiphys/step-protocol';
import { namespace } from '../scenario/plan.ts';
import type { Simulation } from '../simulation.ts';
import { complete, scriptedFailure, type Execution } from './ledger.ts';
import type { Exit, PodRun, Workload } from './pod-run.ts';

const executor = 'wait';

/** A step's command, and the executor beside it if the pod has one. */
export class StepWorkload implements Workload {
  readonly #simulation: Simulation;
  readonly #execution: Execution;
  #containers: string[] = [];
  #reportKey = '';

  constructor(simulation: Simulation, execution: Execution) {
    this.#simulation = simulation;
    this.#execution = execution;
  }

  start(run: PodRun): void {
    const { durationMs } = this.#execution.script;
    this.#execution.isRunning = true;
    this.#containers = run.pod.spec?.containers.map(({ name }) => name) ?? [];
    const variables = run.pod.spec?.containers.flatMap(({ env = [] }) => env);
    this.#reportKey = variables?.find(({ name }) => name === reportKeyVariable)?.value ?? '';
    if (this.#containers.includes('first'))
      run.later(durationMs / 2, () => run.exit(new Map([['first', { exitCode: 0 }]])));
    run.later(durationMs, () => run.exit(this.#finish()));
  }

  stop(): ReadonlyMap<string, Exit> {
    this.#execution.isLive = this.#execution.isRunning = false;
    // Some commands exit 0 on SIGTERM, which must never pass for success.
    const exitCode = this.#simulation.random.pick([0, 143]);
    return new Map([
      ['main', { exitCode }],
      [executor, this.#executorExit({ exits: this.#exits(exitCode, 'interrupted') })],
    ]);
  }

  #finish(): Map<string, Exit> {
    const { plan, template, script } = this.#execution;
    const { phase, output } = complete(this.#execution);
    const main = phase === 'Succeeded' ? { exitCode: 0 } : { exitCode: 1, message: scriptedFailure };
    const exits = new Map<string, Exit>([['main', main]]);
    if (!this.#containers.includes(executor)) return exits;

    const declared = plan.templates.get(template)?.outputs;
    const artifacts = declared?.artifacts?.map(({ name }) => ({ name, s3: { key: this.#execution.input } }));
    const outputs = declared && { parameters: [{ name: 'out', value: output }], artifacts };
    const report = { outputs, exits: this.#exits(main.exitCode, 'ran') };
    const last = script.usesTaskResult ? { exits: report.exits, digests: [this.#writeTaskResult(report)] } : report;
    return exits.set(executor, this.#executorExit(last));
  }

  #exits(code: number, ending: ContainerExit['ending']): ContainerExit[] {
    const commands = this.#containers.filter((name) => name !== executor);
    return commands.map((container) => ({ container, code: container === 'main' ? code : 0, ending }));
  }

  #executorExit(report: Report): Exit {
    return { exitCode: 0, message: frame('json', JSON.stringify(report)) };
  }

  /** Gives the digest. */
  #writeTaskResult(report: Report): string {
    const message = frame('json', JSON.stringify(report));
    const { server } = this.#simulation;
    const { workflow, nodeId, attempt } = this.#execution;
    const metadata = {
      name: taskResultName(nodeId, this.#reportKey),
      namespace,
      labels: { [labels.workflow]: workflow.name, [labels.outputsReported]: 'true' },
      annotations: { [annotations.nodeId]: nodeId, [signatureAnnotation]: signatureOf(message, this.#reportKey) },
      ownerReferences: [ownedByWorkflow(workflow)],
    };
    const result: WorkflowTaskResult = { metadata, attempt, message };
    const resource = resources.workflowTaskResults;
    if (server.find(resource, metadata)) server.patch('executor', resource, metadata, { type: 'merge', body: result });
    else server.create('executor', resource, result);
    return digestOf(message);
  }
}
