import type { Pod } from '@tiphys/core';
import { workerVariable, type WarmJob, type WorkerSettings } from '@tiphys/step-protocol/workers';
import { runWorker, type StepContext, type StepResult } from '@tiphys/tasks/worker';
import type { Simulation } from '../simulation.ts';
import { complete, scriptedFailure, type Execution } from './ledger.ts';
import type { PodRun, Workload } from './pod-run.ts';
import { Process } from './process.ts';

export function workerSettingsOf({ spec }: Pod): WorkerSettings | undefined {
  const variable = spec?.containers.flatMap(({ env = [] }) => env).find(({ name }) => name === workerVariable);
  return variable?.value ? (JSON.parse(variable.value) as WorkerSettings) : undefined;
}

/** The real worker loop. Its steps follow their scripts. */
export class WorkerWorkload implements Workload {
  readonly #simulation: Simulation;
  readonly #settings: WorkerSettings;
  readonly #leaving = new AbortController();
  #process: Process | undefined;
  #inHand: Execution | undefined;
  #hasRunStep = false;

  constructor(simulation: Simulation, settings: WorkerSettings) {
    this.#simulation = simulation;
    this.#settings = settings;
  }

  start(run: PodRun): void {
    const { ledger, ended } = this.#simulation;
    const settings = this.#settings;
    const exit = (exitCode: number): void => {
      this.stop();
      run.exit(new Map(['main', 'wait'].map((name) => [name, { exitCode }])));
    };
    const process = new Process(this.#simulation, `worker ${settings.name.slice(-7)}`, () => {
      ledger.harm(settings.name, settings.workflow);
      exit(137);
    });
    this.#process = process;
    const { client, clock, logger } = process;
    const runStep = (job: WarmJob, context: StepContext): Promise<StepResult> => this.#run(job, context, process);
    runWorker({ client, clock, logger, settings, runStep, leaving: this.#leaving.signal }, ended).then(
      () => process.isAlive && exit(0),
      (err: unknown) => logger.error({ err }, 'The worker cannot run'),
    );
  }

  signal(): void {
    this.#leaving.abort();
  }

  stop(): undefined {
    this.#process?.kill();
    if (this.#inHand) this.#inHand.isLive = this.#inHand.isRunning = false;
  }

  async #run({ step }: WarmJob, { stopping }: StepContext, { clock, isAlive }: Process): Promise<StepResult> {
    const { ledger, random, injector } = this.#simulation;
    const execution = ledger.findLast(step.workflow.uid, step.nodeId, step.attempt);
    if (!isAlive) return new Promise(() => {});
    if (!execution) throw new Error('this workflow never had such a step in its queue');
    // As when an earlier step has left a file at one of its paths.
    if (this.#hasRunStep && injector.strikes('spentWorker')) return {};
    if (execution.ranIn)
      this.#simulation.violate('one result', `${execution.nodeName} runs in ${execution.ranIn}, and again`);
    execution.ranIn = this.#settings.name;
    execution.isRunning = this.#hasRunStep = true;
    this.#inHand = execution;

    const isStopped = await clock.sleep(Math.min(execution.script.durationMs, 3_600_000), stopping).then(
      () => false,
      () => true,
    );
    if (isStopped) await clock.sleep(random.pick([5, 400]));
    this.#inHand = undefined;
    const isSpent = injector.strikes('spentWorker');
    if (isStopped) {
      execution.isLive = execution.isRunning = false;
      // Some commands exit 0 on SIGTERM, which must never pass for success.
      return {
        end: { report: { exits: [{ container: 'main', code: random.pick([0, 143]), ending: 'interrupted' }] } },
        isSpent,
      };
    }
    const { phase, output } = complete(execution);
    const declared = execution.plan.templates.get(execution.template)?.outputs;
    const artifacts = declared?.artifacts?.map(({ name }) => ({ name, s3: { key: execution.input } }));
    const outputs = declared && { parameters: [{ name: 'out', value: output }], artifacts };
    const exits = [{ container: 'main', code: phase === 'Succeeded' ? 0 : 1, ending: 'ran' } as const];
    return { end: { report: { outputs, exits }, message: phase === 'Failed' ? scriptedFailure : undefined }, isSpent };
  }
}
