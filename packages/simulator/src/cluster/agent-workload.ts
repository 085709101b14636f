import type { AgentSettings } from '@tiphys/core';
import { resourceRunner, runAgent, type TaskRunner } from '@tiphys/tasks';
import type { Simulation } from '../simulation.ts';
import { jobs } from './jobs.ts';
import { longestFlightMs } from './leader-overlaps.ts';
import { complete, scriptedFailure } from './ledger.ts';
import type { PodRun, Workload } from './pod-run.ts';
import { Process } from './process.ts';

const unused = (): never => {
  throw new Error('no generated step needs this');
};

/** The real agent loop and resource runner. HTTP and plugin calls follow their scripts. */
export class AgentWorkload implements Workload {
  readonly #simulation: Simulation;
  readonly #settings: AgentSettings;
  #process: Process | undefined;

  constructor(simulation: Simulation, settings: AgentSettings) {
    this.#simulation = simulation;
    this.#settings = settings;
  }

  start(run: PodRun): void {
    const { random, ledger, injector } = this.#simulation;
    const settings = this.#settings;
    const { workflow } = settings;
    const restart = (): void =>
      run.later(injector.disturbFor(random.between(longestFlightMs, 3000)), () => this.start(run));
    this.#process = new Process(this.#simulation, `agent of ${workflow.name}`, restart);
    const { client, clock, logger } = this.#process;

    const scripted: TaskRunner = async ({ attempt = '', http }, context) => {
      const execution = ledger.find(workflow.uid, context.nodeId, attempt);
      if (!execution) throw new Error('this workflow was never given such a task');
      if (!http) context.report({ phase: 'Running' });
      await clock.sleep(Math.min(execution.script.durationMs, 3_600_000), context.signal);
      const { phase, output } = complete(execution);
      return { phase, message: phase === 'Failed' ? scriptedFailure : undefined, outputs: http && { result: output } };
    };
    const catalog = { byKind: () => Promise.resolve(jobs), byName: unused, mergeSchema: unused };
    const files = { readManifest: unused, saveLog: unused };
    const resource = resourceRunner({ client, clock, logger, workflow, catalog, files, jq: unused });
    const runners = { http: scripted, plugin: scripted, resource };
    runAgent({ client, clock, logger, settings, runners }, this.#simulation.ended).catch((err: unknown) =>
      logger.error({ err }, 'The agent cannot run'),
    );
  }

  stop(): undefined {
    this.#process?.kill();
  }
}
